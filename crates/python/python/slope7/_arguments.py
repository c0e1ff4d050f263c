"""Checks of arguments that several calls share."""

import operator
import os
from typing import Any

Path = str | os.PathLike[str]


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an `int`, if it is a whole number from `least` to `most`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def word(name: str, value: Any) -> int:
    """The 32 bits of a signed or unsigned whole number."""
    return whole_number(name, value, -(1 << 31), (1 << 32) - 1) & 0xFFFF_FFFF
