"""A Parquet file, read in the way that the native Reader reads other files."""

from collections.abc import Iterator
from typing import IO, Any, Self

from snake_dummy._batch.tables import chosen_columns, import_pyarrow
from snake_dummy._native import Case, CaseError, cases_in_buffers, item_as_case

ROWS_AT_ONCE = 4096


class ParquetReader:
    """`line` is the row of the last case, from 1, and `labels` holds that row's other cells."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.line = 0
        self.labels: list[tuple[str, Any]] = []
        self._name, self._rows = name, self._read(file)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Case:
        self.labels = []
        if isinstance(row := next(self._rows), CaseError):
            raise row
        return row

    def _read(self, file: IO[bytes]) -> Iterator[Case | CaseError]:
        try:
            pa = import_pyarrow()
        except ImportError as error:
            raise CaseError(f"{self._name}: {error}") from None
        from pyarrow.parquet import ParquetFile

        try:
            table = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            chosen = chosen_columns(table.schema_arrow.names)
            for batch in table.iter_batches(ROWS_AT_ONCE):
                yield from self._read_batch(batch, chosen)
        except CaseError as error:
            raise CaseError(f"{self._name}: {error}") from None
        except (pa.ArrowException, OSError) as error:
            raise CaseError(f"{self._name}: this cannot be read as Parquet: {error}") from None

    def _read_batch(self, batch: Any, chosen: list[str]) -> Iterator[Case | CaseError]:
        from snake_dummy._batch.buffers import ArrowRows

        rows = ArrowRows([batch[name] for name in chosen])
        columns = zip(batch.schema.names, batch.columns, strict=True)
        others = [(name, column.to_pylist()) for name, column in columns if name not in chosen]
        for index, case in enumerate(cases_in_buffers(rows.buffers())):
            self.line += 1
            self.labels = [(name, values[index]) for name, values in others]
            try:
                yield case or item_as_case(rows.row(index))
            except (CaseError, TypeError) as error:
                yield CaseError(f"{self._name}, row {self.line}, {error}")
