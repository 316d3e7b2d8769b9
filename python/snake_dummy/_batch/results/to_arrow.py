"""`to_arrow`."""

from __future__ import annotations

from typing import Any

import numpy as np

from snake_dummy._batch.sources.names import COLUMNS
from snake_dummy._batch.sources.opening import Cases, each_case
from snake_dummy._native import flatten_chunk
from snake_dummy._support.extras import import_pyarrow


def to_arrow(cases: Cases) -> Any:
    """Return a pyarrow.Table of n, apples and turns, which `evaluate` reads back. Needs pyarrow.

    It takes all that `evaluate` takes, and its rows are those of `Case.to_dict`.

    >>> to_arrow([Case(6, [(3, 4)])]).to_pylist()
    [{'n': 6, 'apples': [[3, 4]], 'turns': []}]
    """
    pa = import_pyarrow()
    rows = each_case(cases)
    batches: list[Any] = []
    while True:
        n, (apple_offsets, cells), (turn_offsets, seconds, letters) = flatten_chunk(rows)
        if batches and not len(n):
            return pa.Table.from_batches(batches)
        pairs = pa.ListArray.from_arrays(np.arange(0, len(cells) + 1, 2, dtype=np.int32), cells)
        buffers = map(pa.py_buffer, [np.arange(len(letters) + 1, dtype=np.int32), letters])
        texts = pa.StringArray.from_buffers(len(letters), *buffers)
        turns = pa.StructArray.from_arrays([pa.array(seconds), texts], ["time", "turn"])
        lists = map(pa.ListArray.from_arrays, [apple_offsets, turn_offsets], [pairs, turns])
        batches.append(pa.RecordBatch.from_arrays([pa.array(n), *lists], COLUMNS))


to_arrow.__module__ = "snake_dummy"
