"""Arrow arrays as the flat buffers that the engine reads, with no Python object per row.

Whatever is null or not plainly right becomes 0 here, which no valid case holds anywhere. The engine
then leaves that row without an outcome.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from snake_dummy._native import Tally

Numbers = NDArray[np.int64]
Bytes = NDArray[np.uint8]


def play_flat(batch: Any, workers: int) -> list[NDArray[Any]]:
    tally = Tally(workers)
    batch = _decoded(batch)
    if pa.types.is_struct(batch.type):
        n, apples, turns = _fields(batch, "n", "apples", "turns")
        apple_offsets, rows, cols, listed_apples = _pairs(apples, "row", "col")
        turn_offsets, seconds, letters, listed_turns = _pairs(turns, "time", "turn")
        tally.play_table(
            _numbers(n) * (listed_apples & listed_turns),
            (apple_offsets, _numbers(rows), _numbers(cols)),
            (turn_offsets, _numbers(seconds), _letters(letters)),
        )
    else:
        tally.play_texts(*_texts(batch))
    return tally.take()


def _decoded(array: Any) -> Any:
    """The plain layout of a dictionary or a view, for which Arrow has few kernels."""
    if pa.types.is_dictionary(array.type):
        return _decoded(array.dictionary).take(array.indices)
    return array.cast(pa.large_string()) if pa.types.is_string_view(array.type) else array


def _is_text(array: Any) -> bool:
    return bool(pa.types.is_string(array.type) or pa.types.is_large_string(array.type))


def _fields(structs: Any, *names: str) -> list[Any]:
    fields = structs.flatten()
    places = [structs.type.get_field_index(name) for name in names]
    return [_decoded(fields[place]) if place >= 0 else pa.nulls(len(structs)) for place in places]


def _lists(array: Any) -> tuple[Numbers, Any, NDArray[np.bool_]]:
    """The offsets, the items, and which rows really are lists."""
    if pa.types.is_map(array.type):
        array = array.cast(pa.list_(pa.struct([array.type.key_field, array.type.item_field])))
    if not hasattr(array.type, "value_field"):
        return np.zeros(len(array) + 1, np.int64), pa.nulls(0), np.zeros(len(array), np.bool_)
    lengths = _numbers(pc.list_value_length(array))
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    return offsets, _decoded(array.flatten()), array.is_valid().to_numpy(zero_copy_only=False)


def _pairs(array: Any, *keys: str) -> tuple[Numbers, Any, Any, NDArray[np.bool_]]:
    """Lists of pairs as their offsets, first halves, second halves, and which rows are lists."""
    offsets, pairs, listed = _lists(array)
    if pa.types.is_struct(pairs.type):
        if pa.types.is_map(array.type) and keys == ("time", "turn"):
            keys = tuple(field.name for field in pairs.type)
        firsts, seconds = _fields(pairs, *keys)
        return offsets, firsts, seconds, listed
    if _is_text(pairs):
        pairs = pc.ascii_split_whitespace(pairs)
    starts, halves, _ = _lists(pairs)
    misshapen = np.diff(starts) != 2
    if pa.types.is_integer(halves.type) and not misshapen.any():
        both = _numbers(halves)
        return offsets, pa.array(both[0::2].copy()), pa.array(both[1::2].copy()), listed
    firsts, seconds = (halves.take(pa.array(starts[:-1] + at, mask=misshapen)) for at in (0, 1))
    return offsets, firsts, seconds, listed


def _numbers(array: Any) -> Numbers:
    if _is_text(array):
        plain = pc.and_(pc.ascii_is_decimal(array), pc.less(pc.binary_length(array), 19))
        array = pc.if_else(plain, array, None).cast(pa.int64())
    if pa.types.is_floating(array.type):
        floats = array.to_numpy(zero_copy_only=False).astype(np.float64)
        whole = (floats == np.floor(floats)) & (np.abs(floats) < 2.0**63)
        return np.where(whole, floats, 0).astype(np.int64)
    if not pa.types.is_integer(array.type):
        return np.zeros(len(array), np.int64)
    # An unsigned number that wraps becomes negative, which is refused too.
    integers = (array.fill_null(0) if array.null_count else array).to_numpy()
    return np.require(integers, np.int64, ["C", "A"])


def _texts(array: Any) -> tuple[Numbers, Bytes]:
    if not _is_text(array) or not len(array):
        return np.zeros(len(array) + 1, np.int64), np.zeros(0, np.uint8)
    array = array.fill_null("") if array.null_count else array
    _, offsets, data = array.buffers()
    width = np.dtype(np.int32 if pa.types.is_string(array.type) else np.int64)
    offsets = np.frombuffer(offsets, width, len(array) + 1, array.offset * width.itemsize)
    return offsets.astype(np.int64), np.frombuffer(data or b"", np.uint8)


def _letters(array: Any) -> Bytes:
    offsets, data = _texts(array)
    single = np.diff(offsets) == 1
    if single.all():
        return data[offsets[0] : offsets[-1]]
    letters = np.zeros(len(array), np.uint8)
    letters[single] = data[offsets[:-1][single]]
    return letters
