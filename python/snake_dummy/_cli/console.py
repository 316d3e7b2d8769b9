"""Exit statuses, and messages on standard error."""

import os
import sys

from snake_dummy._files import printable

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{printable(os.fsdecode(error.filename))}: {error.strerror}"
    return str(error) or type(error).__name__


def complain(error: Exception) -> None:
    sys.stdout.flush()  # so that the two streams stay in order on a terminal
    print(f"snake-dummy: {describe(error)}", file=sys.stderr)


def wants_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
