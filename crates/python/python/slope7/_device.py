"""What `Machine` and `Ppu` have in common: the clock, the picture, memory and the registers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _memory, _native, _registers
from ._arguments import whole_number, word
from ._picture import Picture, from_rgb
from ._registers import RegisterValue
from ._time import Beam


class Device:
    """The accelerator, with or without the rest of the machine."""

    _core: _native.Machine | _native.Ppu

    # Without this, Python would iterate by calling `__getitem__` with 0, 1, 2 and so on.
    __iter__ = None

    @property
    def cycle(self) -> int:
        """How many cycles have run."""
        return self._core.cycle()

    @property
    def beam(self) -> Beam:
        """The frame, line and dot of the next cycle."""
        return Beam.at(self.cycle)

    @property
    def picture(self) -> Picture:
        """A copy of the last complete picture: 224 × 256 × 3 bytes."""
        return from_rgb(self._core.picture())

    def read(self, address: int | str, count: int = 1, dtype: DTypeLike = np.uint8) -> NDArray[Any]:
        """A copy of `count` elements of memory, with no effect on the run."""
        element = _memory.element_type(dtype)
        length = element.itemsize * whole_number("count", count, 0, _memory.LARGEST)
        return np.frombuffer(bytearray(self._core.read(self._address(address), length)), element)

    def write(self, address: int | str, data: ArrayLike, dtype: DTypeLike | None = None) -> None:
        """Writes bytes or an array, row by row, before the next cycle and in no time.

        An array's elements keep their size of 1, 2 or 4 bytes. Anything else needs a `dtype`.
        """
        self._write(self._address(address), _memory.to_bytes(data, dtype))

    def _write(self, address: int, data: bytes) -> None:
        self._core.write(address, data)

    def _address(self, address: int | str) -> int:
        if isinstance(address, str):
            return _registers.find(address)[0].address
        return word("an address", address)

    def _word(self, address: int) -> int:
        return int.from_bytes(self._core.read(address, 4), "little")

    def _get_register(self, name: str) -> int | float:
        register, field = _registers.find(name)
        bits = self._word(register.address)
        return field.get(bits) if field else register.decode(bits)

    def _set_register(self, name: str, value: RegisterValue) -> None:
        register, field = _registers.find(name)
        if not register.is_writable:
            raise ValueError(f"{register.name} can only be read")
        bits = field.put(self._word(register.address), value) if field else register.encode(value)
        self._write(register.address, bits.to_bytes(4, "little"))

    def _repr_png_(self) -> bytes:
        return self.picture.to_png()
