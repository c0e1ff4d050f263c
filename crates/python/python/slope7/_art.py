"""Pictures and maps in the machine's formats."""

import json
import os
import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Path


@dataclass(frozen=True, eq=False)
class Art:
    """Converted art, for `Ppu.load`.

    A layer's art has its `ctrl`, and `map` is its tile map or its bitmap. A sprite sheet has `sprites`
    instead: word 1 of the sprite table for each frame, if the tiles start tile memory.
    """

    width: int
    height: int
    bpp: int
    ctrl: int | None
    backdrop: int | None
    sprites: list[int] = field(repr=False)
    palette: NDArray[np.uint16] = field(repr=False)
    tiles: bytes = field(repr=False)
    map: bytes = field(repr=False)


def convert(path: Path, form: str | None = None, **options: Any) -> Art:
    """Converts a picture or a Tiled map, as `slope7 convert` does. What is lost is reported as a warning.

    `form` is `tiles`, `bitmap` or `sprites`. The other options are those of art in `slope7.toml`, such as
    `bpp=8`, `frame="16x32"`, `max_size=256` or `transparent="ff00ff"`.
    """
    keys = {name.replace("_", "-"): value for name, value in options.items()}
    fields = _native.convert(path, json.dumps({"as": form, **keys}, default=os.fspath))
    for note in fields.pop("notes"):
        warnings.warn(note, stacklevel=2)
    return Art(**{**fields, "palette": np.frombuffer(fields["palette"], "<u2")})
