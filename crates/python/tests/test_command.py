"""The wheel's command, and errors that are the same as the command's."""

import os
from pathlib import Path

import pytest
import slope7
from command import command


def test_version_and_exit_codes(tmp_path: Path) -> None:
    assert command("--version").stdout == f"slope7 {slope7.__version__}\n"
    assert command("--no-such-option").returncode == 2
    (tmp_path / "seven.c").write_text("int main(void) { return 7; }")
    assert command("render", tmp_path / "seven.c", "--frames", 1, "--out", tmp_path / "a.png").returncode == 7


def test_the_extra_is_a_whole_tool_chain(tmp_path: Path) -> None:
    no_tools = {**os.environ, "PATH": str(tmp_path), "SLOPE7_CC": ""}
    command("new", tmp_path / "game", "--lang", "c", env=no_tools).check_returncode()
    command("build", tmp_path / "game", env=no_tools).check_returncode()
    machine = slope7.Machine(tmp_path / "game/build/game.elf")
    machine.run(frames=10)
    assert machine["LAYER0_CTRL.MATRIX"] == 1


@pytest.mark.parametrize(
    ("name", "contents", "kind"),
    [
        ("missing.elf", None, slope7.FileError),
        ("text.elf", "no ROM", slope7.FileError),
        ("cut.state", "no state", slope7.FileError),
        ("broken.c", "int main(void) { return oops; }", slope7.BuildError),
    ],
)
def test_errors_have_the_commands_messages(
    tmp_path: Path, name: str, contents: str | None, kind: type[Exception]
) -> None:
    if contents:
        (tmp_path / name).write_text(contents)
    with pytest.raises(kind) as raised:
        slope7.Machine(tmp_path / name)
    assert command("bench", tmp_path / name, "--frames", 1).stderr == f"error: {raised.value}\n"
