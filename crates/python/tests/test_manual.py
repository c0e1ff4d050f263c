"""Every block of Python in the manual's page runs, and the three whole examples check themselves."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[3]
BLOCKS = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs/python.md").read_text("utf-8"), re.DOTALL)


def test_the_page_has_its_examples() -> None:
    assert len(BLOCKS) >= 4


@pytest.mark.parametrize("code", BLOCKS, ids=range(len(BLOCKS)))
def test_example(code: str, tmp_path: Path) -> None:
    shutil.copytree(REPOSITORY / "roms/demos/platformer", tmp_path / "game")
    (tmp_path / "example.py").write_text(code, "utf-8")
    runner = ["-m", "pytest"] if "def test_" in code else []
    subprocess.run([sys.executable, "-I", *runner, "example.py"], cwd=tmp_path, check=True)
    for name in re.findall(r'savefig\("(.*?)"', code):
        assert (tmp_path / name).stat().st_size > 0
