"""Fixtures. The tests run against the installed package, with its `zig` extra."""

import shutil
import signal
from pathlib import Path

import pytest
import slope7
from command import command

# A shell starts a background job with Ctrl-C ignored, and the tests of Ctrl-C would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def subject(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The ROM of `subject.c`."""
    source = Path(shutil.copy(Path(__file__).with_name("subject.c"), tmp_path_factory.mktemp("subject")))
    command("build", source, "--debug", "--out", source.with_suffix(".elf")).check_returncode()
    return source.with_suffix(".elf")


@pytest.fixture
def machine(subject: Path) -> slope7.Machine:
    """That ROM after three frames, in each of which it has ticked once."""
    machine = slope7.Machine(subject)
    machine.run(frames=3)
    return machine
