"""The module leaves the interpreter running: other threads, Ctrl-C, and any argument."""

import _thread
import inspect
import itertools
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import slope7

FOR_EVER = 10**9


def endless_list() -> int:
    """Each word of video memory is the header of a command that does nothing."""
    ppu = slope7.Ppu()
    ppu.write(slope7.VRAM, np.full(1 << 17, 1 << 20, np.uint32))
    ppu["BLIT_LIST"] = slope7.VRAM
    return ppu.finish_blit()


@pytest.mark.parametrize(
    "long_call",
    [
        lambda: slope7.Machine("racer").run(),
        lambda: slope7.Machine("racer", history=False).run(frames=FOR_EVER),
        lambda: slope7.Machine("racer").run(until="write BACKDROP if 0"),
        lambda: slope7.Ppu().run(frames=FOR_EVER),
        endless_list,
    ],
)
def test_ctrl_c_stops_a_long_call(long_call: Callable[[], object]) -> None:
    # The timer's thread runs only if the call has released the interpreter's lock.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.5, _thread.interrupt_main).start()
        long_call()


def test_a_second_thread_is_refused_during_a_run() -> None:
    machine = slope7.Machine("racer")
    refusals: list[str] = []

    def look() -> None:
        while not refusals:
            time.sleep(0.05)
            try:
                machine.eval("1")
            except slope7.Error as error:
                refusals.append(str(error))
        _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=look).start()
        machine.run()
    assert "another thread" in refusals[0]
    assert machine.run(frames=1) is None


ODD_VALUES: list[Any] = [
    *(None, True, 0, 1, -1, 255, 1 << 64, -(1 << 70), 0.5, float("nan"), float("inf"), object()),
    *("", "\0", "\ud800", "(" * 5000, "LAYER0_A", "BLIT_GO", "$pc", "$x0", b"", b"\xff" * 5),
    *([], [[1], [2, 3]], {1: 2}, np.zeros((3, 3)), np.array([None]), np.arange(4, dtype=np.uint8)),
]
ADDRESSES = [slope7.VRAM + (512 << 10) - 1, slope7.PALETTE + 2047, slope7.ROM, 0x1000_0FFF, 0xFFFF_FFFF]
EXPECTED = (TypeError, ValueError, KeyError, OverflowError, slope7.Error)


@pytest.mark.parametrize("make", [slope7.Ppu, lambda: slope7.Machine("hello-c")])
def test_no_argument_panics(make: Callable[[], Any], tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    refused = 0
    for name, _ in inspect.getmembers(type(make()), inspect.isfunction):
        if name.startswith("_") and not name.endswith("item__"):
            continue
        device = make()
        values = ODD_VALUES if name in ("run", "back") else ODD_VALUES + ADDRESSES
        for arguments in itertools.chain(zip(values), itertools.product(values, repeat=2)):
            if name == "run" and arguments[0] is None:
                continue
            try:
                getattr(device, name)(*arguments)
            except EXPECTED:
                refused += 1
    assert refused > 5000
