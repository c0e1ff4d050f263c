"""The whole machine."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

import numpy as np

from . import _native, _registers
from ._arguments import Path, whole_number, word
from ._device import Device
from ._errors import Error
from ._picture import HEIGHT, WIDTH, Picture, from_rgb
from ._records import Blit, Event, Halt, Origin, PixelInput, blit_from
from ._time import duration

_BUTTONS = dict(_native.BUTTONS)
_PAD_BITS = 16
_CPU_REGISTERS = {
    **{name: number for number, name in enumerate(_native.CPU_REGISTERS)},
    **{f"x{number}": number for number in range(32)},
}
_CSRS = {name: number for number, name in _native.CSRS}
_LAG_FRAMES = re.compile(r"(?<![\w.])lag_frames\b")


class Machine(Device):
    """A machine with a program in it, at power-on.

    `rom` is anything that the command line takes: a built-in ROM's name, an ELF file, a source file or a
    project to build, a picture, or a save state. `state` and `input` are its `--state` and `--input`.

    Going back, breakpoints, steps, events, origins, warnings and HD pictures need the `history`. Without
    it, a run is faster.
    """

    _core: _native.Machine

    def __init__(
        self, rom: Path, *, history: bool = True, state: Path | None = None, input: Path | None = None
    ) -> None:
        self._core = _native.Machine(rom, bool(history), state, input)
        self._name = os.fspath(rom)
        for note in self._core.notes:
            warnings.warn(note, stacklevel=2)

    def __repr__(self) -> str:
        return f"<slope7.Machine {self._name!r} at {self.beam}>"

    def run(
        self,
        frames: int | None = None,
        *,
        lines: int | None = None,
        cycles: int | None = None,
        until: str | None = None,
    ) -> Halt | None:
        """Runs for the sum of `frames`, `lines` and `cycles`, or with none of them for as long as it takes.

        It ends sooner, and says why, at a breakpoint or when the program exits. `until` is a breakpoint for
        this run alone. A fault raises `FaultError`.
        """
        length = duration(frames, lines, cycles)
        if until is None:
            return _halt(self._core.run(length))
        return self._with_breakpoint(until, lambda: self._core.run(length))

    def back(
        self,
        frames: int | None = None,
        *,
        lines: int | None = None,
        cycles: int | None = None,
        until: str | None = None,
    ) -> Halt | None:
        """Goes back by a length of time, or with none to the latest hit of `until` or another breakpoint.

        It says why it ended, unless it went the whole length. Running on repeats what happened, pads
        included, until something is changed.
        """
        length = duration(frames, lines, cycles)
        if until is None:
            return _halt(self._core.back(length))
        if length is not None:
            raise ValueError("go back either by a length or until a breakpoint, not both")
        return self._with_breakpoint(until, lambda: self._core.back(None))

    def step(
        self,
        kind: Literal["instruction", "over", "into", "out", "blit"] = "instruction",
        *,
        back: bool = False,
    ) -> Halt | None:
        """Steps by an instruction, a source line (`over` or `into` calls), `out` of a call, or by a shape."""
        return _halt(self._core.step(kind, bool(back)))

    def _with_breakpoint(self, text: str, travel: Callable[[], dict[str, Any] | None]) -> Halt | None:
        before = self.breakpoints
        self._core.add_breakpoint(text)
        try:
            return _halt(travel())
        finally:
            for added in set(self.breakpoints).difference(before):
                self._core.remove_breakpoint(added)

    @property
    def breakpoints(self) -> list[str]:
        """The breakpoints that are set."""
        return self._core.breakpoints()

    def add_breakpoint(self, text: str) -> None:
        """Sets a breakpoint such as `update`, `main.c:42 if lives == 0` or `write LAYER0_A by hdma`."""
        self._core.add_breakpoint(text)

    def remove_breakpoint(self, text: str) -> None:
        """Removes one of `breakpoints`."""
        if text not in self.breakpoints:
            raise ValueError(f"{text!r} is not among the breakpoints {self.breakpoints}")
        self._core.remove_breakpoint(text)

    @property
    def history(self) -> bool:
        """Whether the history is kept. Changing this drops the past, the breakpoints and any input script."""
        return self._core.has_history()

    @history.setter
    def history(self, is_on: bool) -> None:
        self._core.set_history(bool(is_on))

    @property
    def exit_code(self) -> int | None:
        """What the program exited with, if it has."""
        return self._core.exit_code()

    @property
    def console(self) -> str:
        """What the program has printed, up to the last 64 KiB."""
        return self._core.console()

    @property
    def warnings(self) -> list[str]:
        """The likely mistakes that the program has made so far."""
        return self._core.warnings()

    def hold(self, *buttons: str, pad: int = 1) -> None:
        """Holds these buttons of pad 1 or 2, and no others of it, from the next vblank on.

        They are `up`, `down`, `left`, `right`, `a`, `b`, `x`, `y`, `l`, `r`, `select` and `start`.
        """
        shift = _PAD_BITS * (whole_number("pad", pad, 1, 2) - 1)
        held = 0
        for button in buttons:
            if str(button).upper() not in _BUTTONS:
                raise ValueError(f"{button!r} is no button; choose from {', '.join(_BUTTONS).lower()}")
            held |= _BUTTONS[button.upper()]
        self.pads = self.pads & ~(((1 << _PAD_BITS) - 1) << shift) | held << shift

    @property
    def pads(self) -> int:
        """Both pads as the bits of `PAD`. Setting them takes effect at the next vblank, and ends any script."""
        return self._core.pads()

    @pads.setter
    def pads(self, bits: int) -> None:
        self._core.hold(word("pads", bits))

    def eval(self, expression: str) -> Any:
        """The value of one of the debugger's expressions, such as `hero.x`, `things[3]` or `u16[table + 2]`.

        A fixed-point number is a float, a struct a dictionary, an array a list, and a string or an enum's
        variant a string.
        """
        if _LAG_FRAMES.search(expression) and not self.history:
            raise Error("lag_frames is counted only with the history; set `history = True` before the run")
        return self._core.eval(expression)

    def __getitem__(self, name: str) -> Any:
        """A register or a field, as `Ppu` gives them, or else what `eval` gives."""
        return self._get_register(name) if _registers.is_register(name) else self.eval(name)

    def __setitem__(self, name: str, value: Any) -> None:
        """Sets a register as `Ppu` does, a CPU register such as `$a0` or `$pc`, or a variable.

        A variable takes a number, a string with an expression, or a list or a dictionary of its parts.
        """
        if not isinstance(name, str):
            raise TypeError(f"a name is a string, not {type(name).__name__}; use write() for an address")
        if _registers.is_register(name):
            self._set_register(name, value)
        elif name.startswith("$"):
            self._set_cpu_register(name[1:], word(name, value))
        else:
            self._core.assign(list(_assignments(name, value)))

    def _set_cpu_register(self, name: str, value: int) -> None:
        if name == "pc":
            self._core.set_pc(value)
        elif name in _CPU_REGISTERS:
            self._core.set_cpu_register(_CPU_REGISTERS[name], value)
        elif name in _CSRS:
            self._core.set_csr(_CSRS[name], value)
        else:
            raise KeyError(f"${name} is no register of the CPU")

    def _address(self, address: int | str) -> int:
        if isinstance(address, str) and not _registers.is_register(address):
            return self._core.address_of(address)
        return super()._address(address)

    def hd_picture(self, scale: int = 4, *, smooth: bool = False) -> Picture:
        """The last complete picture at `scale` times the resolution, from 1 to 8, as `--hd` draws it."""
        scale = whole_number("scale", scale, 1, 8)
        return from_rgb(self._core.hd_picture(scale, bool(smooth)), scale)

    def events(self) -> list[Event]:
        """What has happened in the frame in which the last cycle ran: after `run(frames=N)`, a whole frame."""
        return [Event(**fields) for fields in self._core.events()]

    def blits(self) -> list[Blit]:
        """The shapes that the blitter has drawn in the same frame as `events`."""
        return [blit_from(fields) for fields in self._core.blits()]

    def origin(self, x: int, y: int) -> Origin:
        """All that went into the pixel `picture[y, x]`, and who wrote each part."""
        fields = self._core.origin(whole_number("x", x, 0, WIDTH - 1), whole_number("y", y, 0, HEIGHT - 1))
        return Origin(**{**fields, "inputs": [PixelInput(**each) for each in fields["inputs"]]})

    def save_state(self, path: Path | None = None) -> bytes:
        """A save state with its ROM, also written to `path` if that is given. Every command opens one."""
        return self._core.save_state(path)

    def load_state(self, state: bytes | Path) -> None:
        """Goes on from a save state's bytes or file, with a new history and the same breakpoints."""
        if isinstance(state, bytes | bytearray | memoryview):
            self._core.load_state(bytes(state))
        else:
            self._core.load_state_file(state)

    def reset(self) -> None:
        """Goes to power-on, with a new history and the same breakpoints."""
        self._core.reset()


def _halt(fields: dict[str, Any] | None) -> Halt | None:
    return None if fields is None else Halt(**fields)


def _assignments(place: str, value: Any) -> Iterator[tuple[str, str]]:
    """Each single place inside `place`, with an expression for its new value."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        for name, part in value.items():
            yield from _assignments(f"({place}).{name}", part)
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            yield from _assignments(f"({place})[{index}]", part)
    elif isinstance(value, float):
        yield place, np.format_float_positional(value, trim="0")
    elif isinstance(value, int):
        yield place, str(int(value))
    elif isinstance(value, str):
        yield place, value
    else:
        raise TypeError(f"{place} cannot be set to a {type(value).__name__}")
