"""`Machine`, against the command line and against a program whose behaviour is known."""

import io
from pathlib import Path

import numpy as np
import pytest
import slope7
from command import command, rendered
from PIL import Image

with_and_without_history = pytest.mark.parametrize("history", [True, False])


@with_and_without_history
def test_a_run_is_what_render_draws(tmp_path: Path, history: bool) -> None:
    script = tmp_path / "drive.input"
    script.write_text("version 1\n5-70 a\n30-50 left\n")
    machine = slope7.Machine("racer", history=history, input=script)
    assert machine.run(frames=60) is None
    assert machine.cycle == 60 * 357_368
    assert machine.picture.flags.c_contiguous
    assert np.array_equal(machine.picture, rendered(tmp_path, "racer", "--frames", 60, "--input", script))


@pytest.mark.parametrize("rom", ["racer", "triangles"])
def test_hd_is_what_render_draws(tmp_path: Path, rom: str) -> None:
    expected = rendered(tmp_path, rom, "--frames", 20, "--hd", 2)
    machine = slope7.Machine(rom)
    machine.run(frames=20)
    assert np.array_equal(machine.hd_picture(2), expected)
    assert not np.array_equal(expected, machine.picture.repeat(2, 0).repeat(2, 1))
    machine.back(frames=2)
    machine.hd_picture(2)
    machine.run(frames=2)
    assert np.array_equal(machine.hd_picture(2), expected)


def test_lengths_add_up_and_go_back(machine: slope7.Machine) -> None:
    machine.run(frames=1, lines=2, cycles=12)
    assert machine.beam == (4, 2, 3)
    assert machine.back(frames=2) is None
    assert (machine.beam, machine["ticks"]) == ((2, 2, 3), 2)
    halt = machine.back(frames=100)
    assert halt and (halt.kind, machine.cycle) == ("start", 0)


@with_and_without_history
def test_variables_are_python_values(subject: Path, history: bool) -> None:
    machine = slope7.Machine(subject, history=history)
    machine.run(frames=3)
    assert machine.console == "hello, Ida\n"
    hero = {"x": 1.5, "lives": [7, 8, 9], "mood": "ANGRY", "is_awake": True, "mask": 2**32 - 1, "name": "Ida"}
    assert machine.eval("hero") == hero
    changes = {"x": -2.25, "lives": [1, 2, 3], "mood": "CALM", "is_awake": False}
    machine["hero"] = changes
    assert machine["hero"] == hero | changes
    assert machine.read("hero", 1, np.int32)[0] == -2.25 * 65536
    machine.write("hero.lives", [4, 5], "uint8")
    assert machine.eval("hero.lives[1] * 2") == 10


def test_rom_holds_the_programs_text_and_then_zeros(machine: slope7.Machine) -> None:
    start, size = 0x2000_0000, 16 << 20
    rom = machine.read(start, size).tobytes()
    assert machine.read(start + rom.index(b"Ida\0"), 3).tobytes() == b"Ida"
    assert len(rom) == size and rom[1 << 20 :] == bytes(15 << 20)
    assert machine.read(start + size - 4, 4).tobytes() == bytes(4)


def test_a_refused_assignment_changes_nothing(machine: slope7.Machine) -> None:
    with pytest.raises(slope7.ExpressionError):
        machine["hero.lives"] = [1, 2, 1000]
    assert machine["hero.lives"] == [7, 8, 9]


def test_registers(machine: slope7.Machine) -> None:
    machine["LAYER1_B"] = -0.25
    machine["$s11"] = 1234
    machine["$mscratch"] = 99
    assert (machine["LAYER1_B"], machine["x27"], machine["$mscratch"]) == (-0.25, 1234, 99)
    assert (machine["FRAME"], machine["BACKDROP.RED"]) == (3, 3)


@with_and_without_history
def test_pads(subject: Path, history: bool) -> None:
    machine = slope7.Machine(subject, history=history)
    machine.hold("a", "Right")
    machine.hold("start", pad=2)
    machine.run(frames=2)
    assert machine["pad"] == 1 << 4 | 1 << 3 | 1 << 27
    machine.hold()
    machine.run(frames=1)
    assert machine["pad"] == 1 << 27


def test_breakpoints_and_steps(machine: slope7.Machine) -> None:
    halt = machine.run(until="update if ticks == 10")
    assert halt and (halt.kind, machine["ticks"], machine.breakpoints) == ("breakpoint", 10, [])
    machine.step("out")
    assert machine["ticks"] == 11
    machine.back(until="write BACKDROP if value == 5")
    assert machine["BACKDROP"] == 4
    before = machine.cycle
    machine.step()
    machine.step(back=True)
    assert machine.cycle <= before


def test_short_runs_meet_each_breakpoint_once(machine: slope7.Machine) -> None:
    machine.add_breakpoint("beam 2")
    halts = [halt for _ in range(6) if (halt := machine.run(lines=1))]
    assert [(halt.breakpoint, halt.cycle) for halt in halts] == [("beam 2", 3 * 357_368 + 2 * 1364)]
    machine.remove_breakpoint("beam 2")
    assert machine.run(frames=2) is None


def test_an_exit_ends_the_run(machine: slope7.Machine) -> None:
    machine["quit_with"] = 7
    halt = machine.run()
    assert halt and (halt.kind, machine.exit_code) == ("exit", 7)


def test_a_fault_raises_and_can_be_taken_back(machine: slope7.Machine) -> None:
    machine["crash_at"] = 4
    with pytest.raises(slope7.FaultError, match=r"0x00000004(.|\n)*subject\.c:\d+ in update"):
        machine.run(frames=2)
    machine.back(frames=1)
    assert machine["crash_at"] == 0


def test_events_and_origins(machine: slope7.Machine, subject: Path) -> None:
    (write,) = (event for event in machine.events() if event.register == "BACKDROP")
    assert (write.kind, write.unit, write.value, write.beam[:2]) == ("write", "CPU", 3, (2, 224))
    assert "subject.c" in write.place
    origin = machine.origin(10, 20)
    assert (origin.source, origin.color) == ("BACKDROP", (16, 0, 0))
    assert origin.cycle == 2 * 357_368 + 20 * 1364 + 40
    (backdrop,) = (each for each in origin.inputs if each.name == "BACKDROP")
    assert backdrop.place == write.place
    assert str(origin).strip() in command("explain", subject, "--frames", 3, "--pixel", "10,20").stdout


def test_a_frames_shapes() -> None:
    machine = slope7.Machine("triangles")
    machine.run(frames=20)
    blits = machine.blits()
    assert blits
    assert all(blit.slots >= 4 + 2 * blit.registers["BLIT_ROWS"] for blit in blits)


@with_and_without_history
def test_states(tmp_path: Path, history: bool) -> None:
    machine = slope7.Machine("racer", history=history)
    machine.run(frames=10, cycles=123)
    state = machine.save_state(tmp_path / "racer.state")
    expected = rendered(tmp_path, tmp_path / "racer.state", "--frames", 5)
    for saved in (state, tmp_path / "racer.state"):
        machine.reset()
        machine.load_state(saved)
        machine.run(frames=5)
        assert np.array_equal(machine.picture, expected)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(slope7.FileError):
        machine.save_state(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_the_history_can_be_switched(machine: slope7.Machine) -> None:
    machine.history = False
    for needs_history in (machine.events, machine.back, lambda: machine.eval("lag_frames")):
        with pytest.raises(slope7.Error, match="history"):
            needs_history()
    machine.run(frames=1)
    machine.history = True
    machine.run(frames=2)
    machine.back(frames=1)
    assert (machine["ticks"], machine.console) == (5, "hello, Ida\n")


def test_pictures_show_in_a_notebook() -> None:
    machine = slope7.Machine("racer")
    machine.run(frames=10)
    part = machine.picture[10:50, ::2]
    assert isinstance(part, slope7.Picture)
    for png, pixels in ((machine._repr_png_(), machine.picture), (part._repr_png_(), part)):
        assert png and np.array_equal(np.asarray(Image.open(io.BytesIO(png))), pixels)
    assert machine.picture[0]._repr_png_() is None
    assert isinstance(machine.picture.max(), np.uint8)
