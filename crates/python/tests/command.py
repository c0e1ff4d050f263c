"""Running the command that the wheel installs."""

import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

PROGRAM = Path(sysconfig.get_path("scripts")) / "slope7"


def command(*words: object, **options: Any) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        [PROGRAM, *map(str, words)], capture_output=True, text=True, check=False, **options
    )
    print(result.stderr, file=sys.stderr)
    return result


def rendered(folder: Path, *words: object) -> NDArray[np.uint8]:
    """The picture that `slope7 render` gives."""
    command("render", *words, "--out", folder / "rendered.png").check_returncode()
    return np.asarray(Image.open(folder / "rendered.png").convert("RGB"))
