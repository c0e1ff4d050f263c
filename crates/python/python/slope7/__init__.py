"""Slope7, a cycle-accurate emulator of a 2D accelerator with Mode 7, HDMA and a trapezoid blitter.

`Machine` runs a program, and `Ppu` drives the accelerator with no CPU:

>>> import slope7
>>> machine = slope7.Machine("racer")
>>> machine.run(frames=60)
>>> machine.picture.shape
(224, 256, 3)
"""

from . import _native, _toolchain
from ._art import Art, convert
from ._errors import BuildError, Error, ExpressionError, FaultError, FileError
from ._machine import Machine
from ._memory import PALETTE, RAM, ROM, SPRITES, TILES, VRAM
from ._picture import Picture, rgb
from ._ppu import Ppu
from ._records import Blit, Event, Halt, Origin, PixelInput
from ._registers import REGISTERS, Field, Register
from ._time import FRAME_CYCLES, LINE_CYCLES, Beam

__version__: str = _native.VERSION

ROMS: dict[str, str] = dict(_native.ROMS)
"""The built-in ROMs, each with what it shows."""

__all__ = [
    "FRAME_CYCLES",
    "LINE_CYCLES",
    "PALETTE",
    "RAM",
    "REGISTERS",
    "ROM",
    "ROMS",
    "SPRITES",
    "TILES",
    "VRAM",
    "Art",
    "Beam",
    "Blit",
    "BuildError",
    "Error",
    "Event",
    "ExpressionError",
    "FaultError",
    "Field",
    "FileError",
    "Halt",
    "Machine",
    "Origin",
    "Picture",
    "PixelInput",
    "Ppu",
    "Register",
    "convert",
    "rgb",
]

_toolchain.find_zig()
