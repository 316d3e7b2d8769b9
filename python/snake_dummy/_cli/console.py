"""Exit statuses, and the terminal."""

import errno
import os
import sys

from snake_dummy._support.messages import describe, tell

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def complain(error: Exception) -> None:
    try:
        sys.stdout.flush()  # so that the two streams stay in order on a terminal
    except OSError:
        drop_output()
    tell(f"snake-dummy: {describe(error)}")


def is_closed_pipe(error: Exception) -> bool:
    on_windows = os.name == "nt" and isinstance(error, OSError) and error.filename is None
    return isinstance(error, BrokenPipeError) or (
        on_windows and getattr(error, "errno", 0) == errno.EINVAL
    )


def drop_output() -> None:
    """Otherwise Python tries the write again as it exits, and reports that too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_if_read(text: str) -> None:
    """Prints, but goes on if nobody reads any more: there may still be files to save."""
    try:
        print(text, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        drop_output()


def expanded(paths: list[str]) -> list[str]:
    """The shells of Windows leave `*.in` to the program."""
    if os.name != "nt":
        return paths
    from glob import glob

    from snake_dummy._batch.sources.paths import natural_order

    def matches(path: str) -> list[str]:
        wild = "*" in path or "?" in path
        return sorted(glob(path.replace("[", "[[]")), key=natural_order) if wild else []

    return [match for path in paths for match in matches(path) or [path]]


def has_waiting_input() -> bool:
    """Whether something has been piped or redirected in. It reads none of it."""
    try:
        if sys.stdin.isatty() or sys.platform != "linux" or sys.stdin.seekable():
            return not sys.stdin.isatty() and os.fstat(0).st_size > 0
        import fcntl
        import termios

        return any(fcntl.ioctl(0, termios.FIONREAD, bytes(4)))  # Linux gives a pipe no size
    except OSError:
        return False


def wants_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # The classic console shows escape codes as text until it is told otherwise.
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        mode = ctypes.c_ulong()
        kernel = ctypes.windll.kernel32
        virtual_terminal = 4
        known = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(console, mode.value | virtual_terminal))
    return True


def treat_signals_as_ctrl_c() -> None:
    """So that what is finished is still printed and saved."""
    import signal

    for name in "SIGTERM", "SIGHUP", "SIGQUIT":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
