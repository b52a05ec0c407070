"""The `remelt` command of the wheel. It stands apart from `remelt`, so as not to wait for NumPy."""

import os
import signal
import sys


def main() -> None:
    """Becomes the program, which so receives Ctrl-C itself."""
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(f"{__path__[0]}/remelt", sys.argv)
