"""The clock and the beam."""

from typing import NamedTuple

from . import _native
from ._arguments import whole_number

LINE_CYCLES: int = _native.LINE_CYCLES
FRAME_CYCLES: int = _native.FRAME_CYCLES


class Beam(NamedTuple):
    """Where the beam is. Each part counts from 0."""

    frame: int
    line: int
    dot: int

    @classmethod
    def at(cls, cycle: int) -> "Beam":
        """The beam's position in `cycle`."""
        frame, in_frame = divmod(cycle, FRAME_CYCLES)
        line, in_line = divmod(in_frame, LINE_CYCLES)
        return cls(frame, line, in_line // _native.DOT_CYCLES)


def duration(frames: int | None, lines: int | None, cycles: int | None) -> int | None:
    """The sum of the three in cycles, or None if none is given."""
    most = _native.MAX_FRAMES
    total = None
    if frames is not None:
        total = FRAME_CYCLES * whole_number("frames", frames, 0, most)
    if lines is not None:
        total = (total or 0) + LINE_CYCLES * whole_number(
            "lines", lines, 0, most * FRAME_CYCLES // LINE_CYCLES
        )
    if cycles is not None:
        total = (total or 0) + whole_number("cycles", cycles, 0, most * FRAME_CYCLES)
    return total
