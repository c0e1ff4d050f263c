"""The `slope7` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line of this process, and returns its exit code."""
    # The command handles Ctrl-C itself, as it does outside Python.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["slope7", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
