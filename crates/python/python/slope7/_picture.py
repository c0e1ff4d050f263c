"""Pictures and colours."""

from typing import Any

import numpy as np

from . import _native
from ._arguments import whole_number

WIDTH, HEIGHT = 256, 224


class Picture(np.ndarray[tuple[Any, ...], np.dtype[np.uint8]]):
    """A NumPy array of rows, columns, and red, green and blue bytes, which a notebook shows as a picture.

    It is a copy: a later run does not change it. A part of it shows too, and arithmetic gives plain arrays.
    """

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        if not self._is_picture():
            raise ValueError(f"an array of {self.dtype} with the shape {self.shape} is no picture")
        return _native.to_png(self.tobytes(), self.shape[1], self.shape[0])

    def _is_picture(self) -> bool:
        return self.ndim == 3 and self.shape[2] == 3 and self.size > 0 and self.dtype == np.uint8

    def _repr_png_(self) -> bytes | None:
        return self.to_png() if self._is_picture() else None

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:
        return array[()] if array.ndim == 0 else array.view(np.ndarray)


def from_rgb(pixels: bytearray, scale: int = 1) -> Picture:
    """The picture that owns `pixels`: the screen at `scale` times its resolution."""
    return Picture((HEIGHT * scale, WIDTH * scale, 3), np.uint8, pixels)


def rgb(red: int, green: int, blue: int) -> int:
    """The machine's colour with these channels, each from 0 to 31."""
    return (
        whole_number("red", red, 0, 31)
        | whole_number("green", green, 0, 31) << 5
        | whole_number("blue", blue, 0, 31) << 10
    )
