"""The C compiler that the `zig` extra installs."""

import importlib.util
import shutil

from . import _native


def find_zig() -> None:
    """Lets builds use this environment's zig, even if the environment has not been activated."""
    package = importlib.util.find_spec("ziglang")
    for folder in (package and package.submodule_search_locations) or []:
        if program := shutil.which("zig", path=folder):
            _native.use_bundled_zig(program)
