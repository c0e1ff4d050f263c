"""The accelerator with no CPU."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _memory, _native, _registers
from ._arguments import Path, whole_number, word
from ._art import Art, convert
from ._device import Device
from ._memory import PALETTE, TILES, VRAM
from ._picture import HEIGHT, Picture
from ._records import Blit, blit_from
from ._registers import REGISTERS, RegisterValue
from ._time import FRAME_CYCLES, duration

_BLIT_STARTS = (REGISTERS["BLIT_GO"].address, REGISTERS["BLIT_LIST"].address)
_HDMA_CHANNELS = 8
_LONGEST_RECORD = 16
_EACH_LINE = 1 << 16
# Room for a header, the longest record for each line, and the table's end.
_TABLE_BYTES = 16 << 10


class Ppu(Device):
    """The accelerator alone, in cycle 0: the display, HDMA with RAM for its tables, and the blitter.

    Reads and writes take no time, and come just before the cycle that `cycle` names.
    """

    _core: _native.Ppu

    def __init__(self) -> None:
        self._core = _native.Ppu()

    def __repr__(self) -> str:
        return f"<slope7.Ppu at {self.beam}>"

    def __getitem__(self, name: str) -> int | float:
        """A register such as `BLIT_ROWS`, or a field such as `LAYER0_CTRL.MATRIX`. Fixed point is a float."""
        _check_is_in_accelerator(name)
        return self._get_register(name)

    def __setitem__(self, name: str, value: RegisterValue) -> None:
        """Sets a register or a field.

        An int is the raw bits and a float is fixed-point, so 1.0 is 65536. A dictionary gives fields by name,
        with the rest 0, and a tuple gives them all, such as (x, y) or (red, green, blue).
        """
        _check_is_in_accelerator(name)
        self._set_register(name, value)

    def _write(self, address: int, data: bytes) -> None:
        # As a store by the CPU does, one that starts the blitter waits for it.
        if address <= _BLIT_STARTS[-1] and _BLIT_STARTS[0] < address + len(data):
            self._core.finish_blit()
        self._core.write(address, data)

    def run(self, frames: int | None = None, *, lines: int | None = None, cycles: int | None = None) -> None:
        """Runs for the sum of `frames`, `lines` and `cycles`. A fault raises `FaultError`."""
        length = duration(frames, lines, cycles)
        if length is None:
            raise TypeError("say how long to run: frames, lines or cycles")
        self._core.run(length)

    def render(self) -> Picture:
        """Finishes any blit, runs until a whole picture has been drawn with the settings, and returns it."""
        self._core.finish_blit()
        # HDMA takes up its tables at the end of vblank, so the picture after the next vblank is the first.
        self._core.run(self._core.cycles_to_vblank() + FRAME_CYCLES)
        return self.picture

    @property
    def partial_picture(self) -> NDArray[np.uint8]:
        """The dots of the next picture that have been drawn so far, in order, as an array of N × 3 bytes."""
        return np.frombuffer(self._core.partial_picture(), np.uint8).reshape(-1, 3)

    def blit(self, **registers: RegisterValue) -> Blit:
        """Sets the blitter's registers, named without `BLIT_`, draws one shape, and returns its cost.

        Registers that are left out keep their values. To watch a shape being drawn, write `BLIT_GO` instead.
        """
        named = {_registers.find(f"BLIT_{name}")[0].name: value for name, value in registers.items()}
        for name in named.keys() & {"BLIT_GO", "BLIT_LIST", "BLIT_BUSY"}:
            raise ValueError(f"{name} is no part of a shape")
        words = {name: REGISTERS[name].encode(value) for name, value in named.items()}
        for name, bits in words.items():
            self._core.write(REGISTERS[name].address, bits.to_bytes(4, "little"))
        self["BLIT_GO"] = 0
        start = self.cycle
        self._core.finish_blit()
        return blit_from(self._core.shape(start))

    def finish_blit(self) -> int:
        """Runs until the blitter has finished its shape or its list, and returns the cycles that took."""
        start = self.cycle
        self._core.finish_blit()
        return self.cycle - start

    def hdma(self, channel: int, target: int | str, values: ArrayLike, *, table: int | None = None) -> None:
        """Has an HDMA channel write `values[y]` before line y, from the next end of vblank on.

        `target` is a register or an address. A row of several values goes to the words from there on.
        Floats are fixed-point. The table is put at `table`, or else in the last 128 KiB of RAM.
        """
        channel = whole_number("channel", channel, 0, _HDMA_CHANNELS - 1)
        address = self._address(target)
        records = np.asarray(values)
        records = records[:, None] if records.ndim == 1 else records
        if records.ndim != 2 or not (0 < len(records) <= HEIGHT and 0 < records.shape[1] <= _LONGEST_RECORD):
            raise ValueError(
                f"values must have 1 to {HEIGHT} lines of 1 to {_LONGEST_RECORD} words, "
                f"not the shape {records.shape}"
            )
        words = _table_words(records, address)
        if table is None:
            table = _memory.RAM_END - (_HDMA_CHANNELS - channel) * _TABLE_BYTES
        self.write(table, np.concatenate([[_EACH_LINE | len(records)], words.ravel(), [0]]).astype(np.uint32))
        self[f"HDMA{channel}_TABLE"] = table
        self[f"HDMA{channel}_DST"] = address
        self[f"HDMA{channel}_LENGTH"] = records.shape[1] - 1
        self[f"HDMA_ENABLE.CHANNEL{channel}"] = True

    def load(
        self, art: Art | Path, layer: int | None = 0, *, map: int = VRAM, tiles: int = TILES, palette: int = 0
    ) -> Art:
        """Uploads converted art, or a file to convert, and returns it.

        Its map or bitmap goes to `map`, its tiles to `tiles`, and its colours from entry `palette` on. It is
        then shown on `layer`, unless that is None. A sprite sheet sets `SPRITE_PALETTE` instead.
        """
        if not isinstance(art, Art):
            art = convert(art)
        if layer is not None:
            layer = whole_number("layer", layer, 0, 3)
        palette = whole_number("palette", palette, 0, 1023)
        self.write(PALETTE + 2 * palette, art.palette)
        self.write(word("tiles", tiles), art.tiles)
        self.write(word("map", map), art.map)
        if art.ctrl is None:
            self["SPRITE_PALETTE"] = palette
        elif layer is not None:
            for name, value in {"CTRL": art.ctrl, "MAP": map, "TILES": tiles, "PALETTE": palette}.items():
                self[f"LAYER{layer}_{name}"] = value
            self[f"MAIN.LAYER{layer}"] = True
            if art.backdrop is not None:
                self["BACKDROP"] = art.backdrop
        return art


def _check_is_in_accelerator(name: str) -> None:
    register = _registers.find(name)[0]
    if register.address < REGISTERS["MAIN"].address or register.name.startswith("DMA_"):
        raise KeyError(f"{register.name} is not one of the accelerator's registers; use a Machine")


def _table_words(records: NDArray[Any], address: int) -> NDArray[np.int64]:
    """The words for `records`, whose columns go to `address` and the words after it."""
    if records.dtype.kind == "f":
        for column in range(records.shape[1]):
            register = _registers.AT_ADDRESS.get(address + 4 * column)
            if not (register and register.is_fixed):
                name = register.name if register else f"{address + 4 * column:#010x}"
                raise TypeError(f"{name} is not fixed-point, so it takes no floats; give whole numbers")
        return _memory.to_fixed(records)
    if records.dtype.kind not in "biu":
        raise TypeError(f"values must be numbers, not {records.dtype}")
    for extreme in (records.min(), records.max()):
        word("each value", int(extreme))
    return records.astype(np.int64)
