"""The `stencilopt` command."""

import signal
import sys

from stencilopt import _native


def main() -> None:
    # Python's own handler would hold Ctrl-C back until the command is done.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["stencilopt", *sys.argv[1:]], _native.__file__))


if __name__ == "__main__":
    main()
