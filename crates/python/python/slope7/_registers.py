"""The register map, and Python's values as the words in registers."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._arguments import whole_number, word
from ._memory import ONE

FieldValue = int | np.integer[Any] | str
RegisterValue = FieldValue | float | np.floating[Any] | Sequence[FieldValue] | Mapping[str, FieldValue]


def _signed(bits: int, width: int) -> int:
    return bits - (bits >> (width - 1) << width)


@dataclass(frozen=True)
class Field:
    """A run of bits in a register. `choices` names its values, if they have names."""

    name: str
    shift: int
    width: int
    is_signed: bool
    choices: list[str]

    def get(self, bits: int) -> int:
        """The field's value in a register's word."""
        value = bits >> self.shift & ((1 << self.width) - 1)
        return _signed(value, self.width) if self.is_signed else value

    def put(self, bits: int, value: Any) -> int:
        """A register's word with this field set to a number, or to one of its choices."""
        mask = (1 << self.width) - 1
        if self.choices and isinstance(value, str) and value.upper() in self.choices:
            value = self.choices.index(value.upper())
        elif self.choices and value not in range(mask + 1):
            raise ValueError(f"{self.name} must be one of {self.choices}, or its index there, not {value!r}")
        least = -(1 << self.width - 1) if self.is_signed else 0
        number = whole_number(self.name, value, least, least + mask)
        return bits & ~(mask << self.shift) | (number & mask) << self.shift


@dataclass(frozen=True)
class Register:
    """One register, under its name in the manual. Its fields are in the order of their bits."""

    name: str
    address: int
    is_fixed: bool
    is_signed: bool
    is_writable: bool
    doc: str
    fields: dict[str, Field]

    def field(self, name: str) -> Field:
        """The field of this name."""
        try:
            return self.fields[str(name).upper()]
        except KeyError:
            known = ", ".join(self.fields) or "none"
            raise KeyError(f"{self.name} has no field {name}; it has {known}") from None

    def decode(self, bits: int) -> int | float:
        """The number that a word stands for: a float if the register is fixed-point."""
        if self.is_fixed:
            return _signed(bits, 32) / ONE
        return _signed(bits, 32) if self.is_signed else bits

    def encode(self, value: RegisterValue) -> int:
        """The word for its bits, a fixed-point float, a dictionary of fields, or a tuple of all fields."""
        if isinstance(value, int | np.integer):
            return word(self.name, value)
        if isinstance(value, float | np.floating):
            if not self.is_fixed:
                raise TypeError(f"{self.name} is not fixed-point, so it takes no float; write a whole number")
            if not -(1 << 31) <= float(value) * ONE < (1 << 31) - 0.5:
                raise ValueError(f"{self.name} must be at least -32768 and below 32768, not {value}")
            return round(float(value) * ONE) & 0xFFFF_FFFF
        if isinstance(value, tuple | list) and self.fields:
            if len(value) != len(self.fields):
                raise ValueError(f"{self.name} takes ({', '.join(self.fields)}), not {len(value)} values")
            value = dict(zip(self.fields, value, strict=True))
        if not isinstance(value, Mapping):
            raise TypeError(f"{self.name} takes a number or its fields, not a {type(value).__name__}")
        bits = 0
        for name, part in value.items():
            bits = self.field(name).put(bits, part)
        return bits


def _declared(declaration: dict[str, Any]) -> Register:
    fields = sorted((Field(**field) for field in declaration["fields"]), key=lambda field: field.shift)
    return Register(**{**declaration, "fields": {field.name: field for field in fields}})


REGISTERS: dict[str, Register] = {each["name"]: _declared(each) for each in _native.registers()}
AT_ADDRESS = {register.address: register for register in REGISTERS.values()}


def is_register(name: object) -> bool:
    """Whether `name` is spelled as a register or a register's field is in the manual."""
    return isinstance(name, str) and name.partition(".")[0] in REGISTERS


def find(name: str) -> tuple[Register, Field | None]:
    """What a name such as `LAYER0_A` or `LAYER0_CTRL.MATRIX` stands for."""
    if not isinstance(name, str):
        raise TypeError(f"a register's name is a string, not {type(name).__name__}")
    register_name, dot, field_name = name.upper().partition(".")
    if register := REGISTERS.get(register_name):
        return register, register.field(field_name) if dot else None
    close = [known for known in REGISTERS if known.endswith(f"_{register_name}")]
    close = close or difflib.get_close_matches(register_name[:64], REGISTERS, n=1)
    advice = f"did you mean {close[0]}?" if close else "see slope7.REGISTERS"
    raise KeyError(f"{name} is no register; {advice}")
