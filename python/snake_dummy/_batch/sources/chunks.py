"""An open file as the chunks of UTF-8 that the native reader takes."""

from __future__ import annotations

import codecs
import io

from snake_dummy._native import CaseError

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any

CHUNK = 256 * 1024
GZIP_MARK = b"\x1f\x8b"
# One of UTF-32's marks begins with one of UTF-16's, and so comes first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
LONGEST_MARK = 4
# What does not decode becomes a lone surrogate. That is no UTF-8, so the reader refuses its row.
UNDECODED = "snake_dummy.undecoded"
codecs.register_error(UNDECODED, lambda error: ("\udcff", error.end))


def known_encoding(name: str | None) -> str | None:
    try:
        if name is not None:
            "a".encode(name)
    except LookupError:
        raise ValueError(f"encoding: {name!r} is unknown: use a name such as cp949") from None
    except TypeError:
        raise TypeError(f"encoding: expected a name such as 'cp949', not {name!r}") from None
    return name


def may_wait(file: IO[Any]) -> bool:
    """Whether it is a pipe or a terminal, whose writer may be waiting for an answer."""
    return not (hasattr(file, "seekable") and file.seekable()) or file.isatty()


def start_of(file: IO[Any]) -> bytes | None:
    """Its first few bytes, if they can be had without taking them."""
    if hasattr(file, "peek"):
        return bytes(file.peek(8)[:8])
    if isinstance(file, io.RawIOBase | io.BufferedIOBase) and not may_wait(file):
        start = file.read(8)
        file.seek(-len(start), io.SEEK_CUR)
        return start
    return None


class Chunks:
    """Iterating unpacks and decodes the file. It raises CaseError where the file breaks off."""

    def __init__(self, file: IO[Any], start: bytes | None, encoding: str | None) -> None:
        self._file = file
        self._start = start
        self._encoding = encoding
        self._unreported = 0

    def __iter__(self) -> Iterator[bytes]:
        if self._start == b"":  # a terminal would have to be told twice that the input has ended
            return iter([])
        is_gzipped = self._start is not None and self._start.startswith(GZIP_MARK)
        return self._as_utf8(self._unpacked() if is_gzipped else self._as_stored())

    def text(self) -> str:
        """The whole file. What does not decode becomes U+FFFD."""
        return b"".join(self).decode(errors="replace")

    def newly_read(self) -> int:
        """How many of the file's own bytes have been read since this was last asked."""
        count, self._unreported = self._unreported, 0
        return count

    def _as_stored(self) -> Iterator[bytes]:
        # `read1` gives what a pipe has now, where `read` would wait for a full chunk.
        read = getattr(self._file, "read1", self._file.read)
        try:
            while chunk := read(CHUNK):
                self._unreported += len(chunk)
                if isinstance(chunk, str):  # whoever opened it has said how to decode it
                    self._encoding = None
                    chunk = chunk.encode(errors="surrogatepass")
                yield chunk
        except UnicodeDecodeError as error:
            raise CaseError(f"this is not {error.encoding} text: open it with 'rb'") from None

    def _unpacked(self) -> Iterator[bytes]:
        import gzip
        import zlib

        tell: Callable[[], int] = (lambda: 0) if may_wait(self._file) else self._file.tell
        done = tell()
        try:
            with gzip.GzipFile(fileobj=self._file, mode="rb") as unpacked:
                while chunk := unpacked.read1(CHUNK):
                    self._unreported += tell() - done
                    done = tell()
                    yield chunk
        except EOFError:
            raise CaseError("this gzip file is damaged: it is cut short") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise CaseError(f"this gzip file is damaged, above here too perhaps: {error}") from None

    def _as_utf8(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        first = b""
        while len(first) < LONGEST_MARK and (chunk := next(chunks, b"")):
            first += chunk
        marked = (name for mark, name in MARKS.items() if first.startswith(mark))
        encoding = codecs.lookup(next(marked, self._encoding or "utf-8")).name
        if encoding in ("utf-8", "utf-8-sig"):
            yield from filter(None, [first.removeprefix(codecs.BOM_UTF8)])
            yield from chunks
            return
        from itertools import chain

        try:
            for text in codecs.iterdecode(chain([first], chunks), encoding, UNDECODED):
                yield text.encode(errors="surrogatepass")
        except UnicodeError as error:
            raise CaseError(f"this cannot be read as {encoding}: {error}") from None


def read_text(path: str, encoding: str | None) -> str:
    """The text of the file at this path."""
    with open(path, "rb") as file:
        return Chunks(file, start_of(file), encoding).text()
