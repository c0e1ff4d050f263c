"""What a run gives as data. `dataclasses.asdict` or `pandas.DataFrame` takes any of these."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._registers import AT_ADDRESS
from ._time import Beam


@dataclass(slots=True)
class Halt:
    """Why a run ended early. `start` is the start of the history, and `breakpoint` is the one that was hit."""

    kind: Literal["breakpoint", "ebreak", "exit", "start"]
    cycle: int
    text: str
    breakpoint: str | None

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True)
class Event:
    """Something that happened in one cycle.

    `kind` is `write`, `dma`, `interrupt`, `trap`, `shape-start`, `shape-end`, `blit-done`, `picture` or
    `warning`. `place` is the code behind it. A write has its `unit`, `address` and `value`.
    """

    cycle: int
    kind: str
    text: str
    place: str
    unit: str | None
    address: int | None
    value: int | None

    @property
    def beam(self) -> Beam:
        """Where the beam was."""
        return Beam.at(self.cycle)

    @property
    def register(self) -> str | None:
        """The name of the register that was written, if one was."""
        register = AT_ADDRESS.get(self.address or 0)
        return register.name if register else None

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True)
class Blit:
    """One shape that the blitter drew, from cycle `start` until before `end`, if that is known yet.

    `slots` is its cost on the video port, and `pixels` counts those inside the clip rectangle.
    """

    start: int
    end: int | None
    slots: int
    pixels: int
    registers: dict[str, int | float] = field(repr=False)

    @property
    def cycles(self) -> int | None:
        """How long it took: more than its slots wherever the display or the bus had the port."""
        return None if self.end is None else self.end - self.start


def blit_from(fields: dict[str, Any]) -> Blit:
    """The `Blit` for what the compiled module gives."""
    words = ((AT_ADDRESS[address], bits) for address, bits in fields.pop("words"))
    return Blit(**fields, registers={register.name: register.decode(bits) for register, bits in words})


@dataclass(slots=True)
class PixelInput:
    """One value that went into a pixel, such as a texel or a register.

    `cycle`, `unit` and `place` say when, by what and from which code it was written, if it was. `writer`
    says that in words, and follows the value back through copies.
    """

    source: str | None
    name: str
    address: int
    value: str
    cycle: int | None
    unit: str | None
    place: str | None
    writer: str


@dataclass(slots=True)
class Origin:
    """Where a pixel came from. As a string, it is what `slope7 explain` prints.

    `source` is `LAYER0` to `LAYER3`, `SPRITES` or `BACKDROP`. A layer's pixel has its `position` (u, v) on
    the plane, and a sprite's has the number of that `sprite`.
    """

    x: int
    y: int
    cycle: int
    color: tuple[int, int, int]
    source: str
    palette_entry: int | None
    sprite: int | None
    position: tuple[int, int] | None
    is_blended: bool
    inputs: list[PixelInput] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text
