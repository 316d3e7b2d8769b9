"""Batches from a pandas or a polars frame, which is read as Arrow data where it can be."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from snake_dummy._batch.batch import Batch
from snake_dummy._batch.sources.names import COLUMNS, chosen_columns
from snake_dummy._batch.sources.objects import column_batches
from snake_dummy._native import CaseError
from snake_dummy._support.extras import import_pyarrow

if TYPE_CHECKING:
    import pandas as pd


def pandas_batches(frame: pd.DataFrame | pd.Series[Any], workers: int) -> Iterator[Batch]:
    import pandas as pd

    columns = [frame] if isinstance(frame, pd.Series) else _case_columns(frame)
    if all(column.dtype != object for column in columns):
        with suppress(ImportError, TypeError, ValueError, NotImplementedError):
            pa = import_pyarrow()
            from snake_dummy._batch.sources.arrow import arrow_batches

            arrays = list(map(pa.array, columns))
            return arrow_batches(
                pa.table(arrays, COLUMNS) if len(arrays) > 1 else arrays[0], workers
            )
    return column_batches([column.tolist() for column in columns], workers)


def _case_columns(frame: pd.DataFrame) -> list[pd.Series[Any]]:
    try:
        return [frame.iloc[:, place] for place in chosen_columns(list(frame.columns))]
    except CaseError:
        if not any(frame.index.names):
            raise
    whole = frame.reset_index(allow_duplicates=True)  # as in Parquet, the index may be one of them
    return [whole.iloc[:, place] for place in chosen_columns(list(whole.columns))]


def by_labels(answers: Iterable[object], index: pd.Index[Any]) -> Iterable[object]:
    """The answers in the order of the index, if they are a Series, and so have labels too."""
    import pandas as pd

    if not isinstance(answers, pd.Series) or answers.index.equals(index):
        return answers
    if len(answers) == len(index) and answers.index.is_unique and index.is_unique:
        with suppress(TypeError, ValueError):  # labels of kinds that cannot be compared
            if (places := answers.index.get_indexer(index)).min() >= 0:
                return answers.iloc[places]
    raise ValueError(
        f"answers: the labels of this Series ({len(answers):,}) do not pair off one to one with "
        f"those of the cases ({len(index):,}): to pair them by position, pass answers.to_numpy()"
    )


def polars_batches(frame: Any, workers: int) -> Iterator[Batch]:
    """Its own conversion to Arrow works in every version, and leaves out the view types."""
    if is_frame := hasattr(frame, "columns"):
        frame = frame[:, chosen_columns(frame.columns)]
    if re.search("Object|Int128", str(frame.dtypes if is_frame else frame.dtype)):
        return column_batches([c.to_list() for c in (frame if is_frame else [frame])], workers)
    import_pyarrow()
    from snake_dummy._batch.sources.arrow import arrow_batches

    return arrow_batches(frame.to_arrow(), workers)
