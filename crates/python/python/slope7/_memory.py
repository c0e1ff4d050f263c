"""The memory map, and arrays as the machine's bytes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native

ONE = 1 << 16
"""1.0 in 16.16 fixed point."""

_BASES = {name: base for name, base, _ in _native.REGIONS}

PALETTE: int = _BASES["palette"]
SPRITES: int = _BASES["sprite table"]
ROM: int = _BASES["ROM"]
VRAM: int = _BASES["VRAM"]
TILES: int = _BASES["tile memory"]
RAM: int = _BASES["RAM"]
RAM_END: int = next(base + size for _, base, size in _native.REGIONS if base == RAM)
LARGEST: int = max(size for _, _, size in _native.REGIONS)


def element_type(dtype: DTypeLike) -> np.dtype[Any]:
    """`dtype` in the machine's byte order, if it holds only plain data."""
    element = np.dtype(dtype)
    if element.hasobject or element.itemsize == 0:
        raise TypeError(f"memory cannot hold elements of type {element}")
    return element.newbyteorder("<")


def to_bytes(data: ArrayLike, dtype: DTypeLike | None) -> bytes:
    """The bytes of `data`, whose elements must fit `dtype` if that is given."""
    if isinstance(data, bytes | bytearray | memoryview) and dtype is None:
        return bytes(data)
    array = np.asarray(data)
    if array.size > LARGEST:
        raise ValueError(f"{array.size:,} elements are more than any memory holds")
    if dtype is None:
        # NumPy's default types have 8 bytes, which is never what was meant.
        if array.dtype.names is None and (array.dtype.kind not in "biu" or array.itemsize > 4):
            raise TypeError(
                f"the elements are {array.dtype}, so their size in memory is unclear; "
                'pass dtype="uint8", "uint16" or "uint32"'
            )
        return array.astype(element_type(array.dtype), copy=False).tobytes()
    with np.errstate(invalid="ignore"):
        converted = array.astype(element_type(dtype))
    if converted.dtype.kind in "biu" and not np.array_equal(converted, array):
        raise ValueError(f"some elements do not fit {np.dtype(dtype)}")
    return converted.tobytes()


def to_fixed(values: ArrayLike) -> NDArray[np.int64]:
    """The nearest 16.16 numbers."""
    scaled = np.rint(np.asarray(values, np.float64) * ONE)
    if not ((scaled >= -(1 << 31)) & (scaled < 1 << 31)).all():
        raise ValueError("a fixed-point number must be at least -32768 and below 32768")
    return scaled.astype(np.int64)
