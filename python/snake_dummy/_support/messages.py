"""Messages for a terminal, in which a name or a program's output stays plain text."""

import os
import sys

# Python calls them unprintable, but they are ordinary in names.
WIDE_SPACES = "\u00a0\u2007\u2009\u202f\u3000"


def printable(name: str, keep: str = "") -> str:
    """A path for a message. Bytes that the locale could not decode are tried as UTF-8."""
    try:  # noqa: SIM105 - contextlib would slow the command's start
        name = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeEncodeError:
        pass  # its lone surrogates are no bytes, and are written out below
    return escaped(name, keep)


def escaped(text: str, keep: str = "") -> str:
    """The text with its control characters written out, so that they cannot drive a terminal."""
    if text.isprintable():
        return text
    keep += WIDE_SPACES
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and isinstance(error.filename, str | bytes | os.PathLike):
        return f"{printable(os.fsdecode(error.filename))}: {error.strerror}"
    return printable(str(error)) or type(error).__name__


def tell(message: str) -> None:
    """On standard error. If that is closed or full, the work still goes on."""
    try:
        if sys.stderr:
            print(message, file=sys.stderr, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def silently(path: str, why: str) -> None:
    """In place of `passed_over`, where nothing is to be said."""


def passed_over(path: str, why: str) -> None:
    tell(f"snake-dummy: {printable(path)} was passed over{why}")
