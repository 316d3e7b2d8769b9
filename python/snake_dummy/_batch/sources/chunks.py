"""An open file as the chunks of bytes that the native reader takes."""

from __future__ import annotations

import io

from snake_dummy._native import CaseError, Reader

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

CHUNK = 256 * 1024
GZIP_MARK = b"\x1f\x8b"


class Chunks:
    """An open file's bytes, unpacked if they are gzipped. An error in reading names the file."""

    def __init__(self, file: IO[Any], name: str) -> None:
        self._file = file
        self._name = name
        self._may_wait = not (hasattr(file, "seekable") and file.seekable()) or file.isatty()
        self._read: Callable[[int], bytes | str] | None = None
        self._count = self._reported = 0
        self._is_gzipped = False

    def reader(self, workers: int = 1) -> Reader:
        is_table = self._name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        return Reader(
            self.next, self._name, named_as_table=is_table, may_wait=self._may_wait, workers=workers
        )

    def next(self) -> bytes:
        try:
            self._read = self._read or self._way_to_read()
            chunk = self._read(CHUNK)
        except UnicodeDecodeError as error:
            why = f"this is not {error.encoding} text: open it with 'rb'"
            raise CaseError(f"{self._name}: {why}") from None
        except OSError as error:
            if error.errno is None or error.filename:
                raise
            raise OSError(error.errno, error.strerror, self._name) from error
        self._count += len(chunk)
        return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

    def newly_read(self) -> int:
        """How many of the file's own bytes have been read since this was last asked."""
        before = self._reported
        self._reported = (
            self._file.tell() if self._is_gzipped and not self._may_wait else self._count
        )
        return self._reported - before

    def _way_to_read(self) -> Callable[[int], bytes | str]:
        if isinstance(self._file, io.BufferedReader):
            start = self._file.peek(len(GZIP_MARK))
            if not start:  # a terminal would have to be told twice that the input has ended
                return lambda size: b""
            if start.startswith(GZIP_MARK):
                self._is_gzipped = True
                return self._unpacking()
        # `read1` gives what a pipe has now, where `read` would wait for a full chunk.
        read: Callable[[int], bytes | str] = getattr(self._file, "read1", self._file.read)
        return read

    def _unpacking(self) -> Callable[[int], bytes]:
        import gzip
        import zlib

        unpacked = gzip.GzipFile(fileobj=self._file, mode="rb")

        def read(size: int) -> bytes:
            try:
                return unpacked.read1(size) if self._may_wait else unpacked.read(size)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise CaseError(f"{self._name}: this gzip file is damaged: {error}") from None

        return read
