"""Times every call of the installed package, and frame stepping against `slope7 bench`."""

import subprocess
import sys
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import slope7

FRAMES = 1000
TURNS = 12


def report(name: str, call: Callable[[], object]) -> None:
    """Prints the best time of three turns, each of at least 20 ms."""
    timer = timeit.Timer(call, timer=time.thread_time)
    count = max(1, int(0.02 / max(timer.timeit(1), 1e-6)))
    print(f"| `{name}` | {min(timer.repeat(3, count)) / count * 1e6:,.1f} µs |")


def bench_rate(rom: str) -> float:
    words = [sys.executable, "-m", "slope7", "bench", rom, "--frames", str(FRAMES)]
    return float(subprocess.run(words, check=True, capture_output=True).stdout.split()[0])


def stepping_rate(rom: str, history: bool) -> float:
    machine = slope7.Machine(rom, history=history)
    # By the wall clock, as `bench` is.
    began = time.perf_counter()
    for _ in range(FRAMES):
        machine.run(frames=1)
        _ = machine.picture
    return FRAMES / (time.perf_counter() - began)


def stepping() -> None:
    print("| ROM | `bench`, frames a second | history off | history on |")
    for rom in ("racer", "platformer", "triangles", "mode7-basic", "hello-c"):
        turns = [(bench_rate(rom), stepping_rate(rom, False), stepping_rate(rom, True)) for _ in range(TURNS)]
        bench, plain, recorded = np.max(turns, axis=0)
        print(f"| `{rom}` | {bench:,.0f} | {plain / bench:.0%} | {recorded / bench:.0%} |")


def machine_calls() -> None:
    machine, big = slope7.Machine("platformer"), np.zeros(256 << 10, np.uint8)
    machine.run(frames=300)
    state = machine.save_state()
    calls: dict[str, Callable[[], object]] = {
        "Machine('platformer')": lambda: slope7.Machine("platformer"),
        "picture": lambda: machine.picture,
        "picture.to_png()": machine.picture.to_png,
        "console, cycle, warnings": lambda: (machine.console, machine.cycle, machine.warnings),
        "eval('fox.x')": lambda: machine.eval("fox.x"),
        "eval('game')": lambda: machine.eval("game"),
        "machine['LAYER0_A']": lambda: machine["LAYER0_A"],
        "machine['game.gems'] = 1": lambda: machine.__setitem__("game.gems", 1),
        "hold('a')": lambda: machine.hold("a"),
        "read(RAM, 4)": lambda: machine.read(slope7.RAM, 4),
        "read(RAM, 1 MiB)": lambda: machine.read(slope7.RAM, 1 << 20),
        "read(ROM, 1 MiB)": lambda: machine.read(slope7.ROM, 1 << 20),
        "run(cycles=1)": lambda: machine.run(cycles=1),
        "run(lines=1)": lambda: machine.run(lines=1),
        "run(frames=1)": lambda: machine.run(frames=1),
        "run(until='beam 100')": lambda: machine.run(until="beam 100"),
        "step()": machine.step,
        "run(frames=1), events()": lambda: (machine.run(frames=1), machine.events()),
        "run(frames=1), blits()": lambda: (machine.run(frames=1), machine.blits()),
        "origin(128, 180)": lambda: machine.origin(128, 180),
        "run(frames=1), hd_picture(4)": lambda: (machine.run(frames=1), machine.hd_picture(4)),
        "hd_picture(2), hd_picture(8)": lambda: (machine.hd_picture(2), machine.hd_picture(8)),
        "back(frames=1)": lambda: machine.back(frames=1),
        "save_state()": machine.save_state,
        "load_state()": lambda: machine.load_state(state),
        "write(VRAM, 256 KiB)": lambda: machine.write(slope7.VRAM, big),
        "reset()": machine.reset,
    }
    for name, call in calls.items():
        report(name, call)


def ppu_calls(picture: Path) -> None:
    ppu, big, table = slope7.Ppu(), np.zeros(256 << 10, np.uint8), np.ones((224, 4))
    ppu.blit(dst=slope7.VRAM, src=slope7.TILES)
    art = slope7.convert(picture)
    calls: dict[str, Callable[[], object]] = {
        "Ppu()": slope7.Ppu,
        "ppu['LAYER0_A'] = 0.5": lambda: ppu.__setitem__("LAYER0_A", 0.5),
        "ppu.write(VRAM, 4 bytes)": lambda: ppu.write(slope7.VRAM, b"1234"),
        "ppu.write(VRAM, 256 KiB)": lambda: ppu.write(slope7.VRAM, big),
        "ppu.run(cycles=1)": lambda: ppu.run(cycles=1),
        "ppu.blit(8×8)": lambda: ppu.blit(rows=8, end=8.0),
        "ppu.blit(256×224)": lambda: ppu.blit(rows=224, end=256.0),
        "ppu.hdma(224×4)": lambda: ppu.hdma(0, "LAYER0_A", table),
        "convert(256×224)": lambda: slope7.convert(picture),
        "ppu.load(art)": lambda: ppu.load(art),
        "ppu.render()": ppu.render,
        "ppu.blit(256×224) with HDMA": lambda: ppu.blit(rows=224, end=256.0),
    }
    for name, call in calls.items():
        report(name, call)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    stepping()
    machine_calls()
    with tempfile.TemporaryDirectory() as folder:
        racer, shot = slope7.Machine("racer"), Path(folder, "racer.png")
        racer.run(frames=60)
        shot.write_bytes(racer.picture.to_png())
        ppu_calls(shot)
