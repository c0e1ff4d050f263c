"""`Ppu`, against the manual's rules."""

from pathlib import Path

import numpy as np
import pytest
import slope7
from PIL import Image

BITMAP: dict[str, int | str] = {"BITMAP": True, "BPP": "8", "WIDTH": 5, "HEIGHT": 5}


def test_the_backdrop() -> None:
    ppu = slope7.Ppu()
    ppu["BACKDROP"] = 0x001F
    ppu.run(frames=1)
    assert ppu.picture.shape == (224, 256, 3)
    assert (ppu.picture == (255, 0, 0)).all()


def test_values_become_words() -> None:
    ppu = slope7.Ppu()
    ppu["LAYER0_A"] = -0.5
    ppu["LAYER0_CTRL"] = BITMAP
    ppu["LAYER0_CTRL.OUTSIDE"] = "fold"
    ppu["BLIT_ORIGIN"] = (-2, 3)
    ppu["FIXED"] = (1, 2, 3)
    words = [ppu.read(name, 1, np.uint32)[0] for name in ("LAYER0_A", "LAYER0_CTRL", "BLIT_ORIGIN", "FIXED")]
    assert words == [0xFFFF_8000, 0x550F1, 0x0003_FFFE, slope7.rgb(1, 2, 3)]
    assert (ppu["LAYER0_A"], ppu["BLIT_ORIGIN.X"], ppu["BRIGHTNESS"]) == (-0.5, -2, 15)


@pytest.mark.parametrize(
    ("name", "value", "error", "words"),
    [
        ("BACKDORP", 0, KeyError, "did you mean BACKDROP"),
        ("PAD", 0, KeyError, "use a Machine"),
        ("BLIT_ROWS", 2.0, TypeError, "not fixed-point"),
        ("BLIT_BUSY", 0, ValueError, "only be read"),
        ("LAYER0_A", float("nan"), ValueError, "32768"),
        ("LAYER0_A", 1 << 32, ValueError, "must be from"),
        ("LAYER0_CTRL.BPP", 8, ValueError, "one of"),
        ("BLIT_ORIGIN", (1, 2, 3), ValueError, r"\(X, Y\)"),
    ],
)
def test_bad_values_are_explained(name: str, value: float, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        slope7.Ppu()[name] = value


def test_arrays_must_say_their_size() -> None:
    ppu = slope7.Ppu()
    with pytest.raises(TypeError, match="dtype"):
        ppu.write(slope7.PALETTE, np.arange(4))
    with pytest.raises(ValueError, match="do not fit"):
        ppu.write(slope7.VRAM, [256], np.uint8)
    with pytest.raises(ValueError, match="not all in one memory"):
        ppu.write(slope7.PALETTE, bytes(2049))
    ppu.write(slope7.VRAM, np.array([[1, 2], [3, 4]], ">u2").T)
    assert ppu.read(slope7.VRAM, 8).tolist() == [1, 0, 3, 0, 2, 0, 4, 0]


def test_a_write_shows_from_the_next_dot() -> None:
    ppu = slope7.Ppu()
    for _ in range(5):
        ppu.run(cycles=1)
    ppu["BACKDROP"] = (0, 31, 0)
    ppu.run(cycles=4)
    assert ppu.partial_picture.tolist() == [[0, 0, 0], [0, 0, 0], [0, 255, 0]]


def test_a_triangle_and_its_cost() -> None:
    ppu = slope7.Ppu()
    ppu.write(slope7.TILES, np.full((256, 256), 9, np.uint8))
    blit = ppu.blit(dst=slope7.VRAM, src=slope7.TILES, rows=20, end_inc=1.0)
    assert np.array_equal(ppu.read(slope7.VRAM, 256 * 20).reshape(20, 256), 9 * np.tri(20, 256, -1))
    assert (blit.pixels, blit.slots, blit.cycles) == (190, 4 + 2 * 20 + 190, 234)
    assert blit.registers["BLIT_END_INC"] == 1.0


def test_a_blit_ends_in_the_same_cycle_however_it_is_run() -> None:
    """HDMA switches the display on and off meanwhile, which changes how many slots there are."""
    whole, stepped = slope7.Ppu(), slope7.Ppu()
    for ppu in (whole, stepped):
        ppu.hdma(0, "MAIN", np.arange(224) % 2)
        ppu.run(frames=1)
        ppu.blit(dst=slope7.VRAM, src=slope7.TILES, end=200.0)
    blit = whole.blit(rows=30)
    stepped["BLIT_ROWS"] = 30
    stepped["BLIT_GO"] = 0
    while stepped["BLIT_BUSY"]:
        stepped.run(cycles=1)
    assert blit.end == stepped.cycle
    assert blit.cycles and blit.slots < blit.cycles < blit.slots * 4 / 3


def test_hdma_writes_each_line() -> None:
    ppu = slope7.Ppu()
    red = np.arange(224) % 32
    ppu.hdma(3, "BACKDROP", red)
    assert np.array_equal(ppu.render()[:, 0, 0], red << 3 | red >> 2)
    with pytest.raises(TypeError, match="BACKDROP is not fixed-point"):
        ppu.hdma(3, "BACKDROP", red / 2)


def test_faults_raise() -> None:
    with pytest.raises(slope7.FaultError, match="BLIT_DST must point into video memory"):
        slope7.Ppu().blit(rows=1)
    ppu = slope7.Ppu()
    ppu["HDMA_ENABLE"] = 1
    with pytest.raises(slope7.FaultError, match="HDMA reads its tables only from ROM and RAM"):
        ppu.run(frames=2)


@pytest.mark.parametrize("form", ["tiles", "bitmap"])
def test_converted_art_shows_as_it_was_drawn(tmp_path: Path, form: str) -> None:
    pixels = np.random.default_rng(7).integers(0, 2, (32, 64, 3), np.uint8) * 255
    Image.fromarray(pixels).save(tmp_path / "art.png")
    ppu = slope7.Ppu()
    ppu.load(slope7.convert(tmp_path / "art.png", form), layer=2, map=slope7.VRAM + 4096, palette=256)
    assert np.array_equal(ppu.render()[:32, :64], pixels)
    with pytest.raises(ValueError, match="unknown field `colours`"):
        slope7.convert(tmp_path / "art.png", colours=3)
