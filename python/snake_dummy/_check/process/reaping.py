"""Where SIGCHLD is ignored, the system discards each child's exit status, and so its verdict."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_users = 0


@contextmanager
def keeping_exit_statuses() -> Iterator[None]:
    """Within it, SIGCHLD is not ignored."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGCHLD) != signal.SIG_IGN:
        yield
        return
    _count_user(1)
    try:
        yield
    finally:
        _count_user(-1)


def _count_user(change: int) -> None:
    import ctypes  # the module `signal` works only in the main thread

    global _users
    with _lock:
        _users += change
        handler = ctypes.c_void_p(signal.SIG_DFL if _users else signal.SIG_IGN)
        if sys.platform != "win32":
            ctypes.CDLL(None).signal(int(signal.SIGCHLD), handler)
