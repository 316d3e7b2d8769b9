"""Arrow arrays as the flat buffers that the engine reads, with no Python object per row.

Whatever is null or not plainly right becomes 0 here, which no valid case holds anywhere. The engine
then leaves that row without an outcome.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from snake_dummy._native import CaseError, Tally

Numbers = NDArray[np.int64]
Offsets = NDArray[np.signedinteger[Any]]
Bytes = NDArray[np.uint8]


class ArrowRows:
    def __init__(self, array: Any) -> None:
        self._array = array

    def __len__(self) -> int:
        return len(self._array)

    def play_flat(self, workers: int) -> list[NDArray[Any]]:
        tally = Tally(workers)
        try:
            _play(self._array, tally)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError, pa.ArrowTypeError):
            # This pyarrow lacks a kernel for the layout, so every row is left to `row`.
            tally.play_texts(np.zeros(len(self) + 1, np.int64), np.zeros(0, np.uint8))
        return tally.take()

    def row(self, index: int) -> Any:
        try:
            return self._array[index].as_py()
        except (ValueError, OverflowError, KeyError) as error:
            raise CaseError(f"this row holds a value that Python cannot read: {error}") from None


def _play(batch: Any, tally: Tally) -> None:
    batch = _decoded(batch)
    if pa.types.is_struct(batch.type):
        n, apples, turns = _fields(batch, "n", "apples", "turns")
        apple_offsets, apple_stride, rows, cols = _pairs(apples, "row", "col")
        turn_offsets, turn_stride, seconds, letters = _pairs(turns, "time", "turn")
        tally.play_table(
            _numbers(n) * (_is_list(apples) & _is_list(turns)),
            (apple_offsets, apple_stride, _numbers(rows), _numbers(cols)),
            (turn_offsets, turn_stride, _numbers(seconds), _letters(letters)),
        )
    else:
        offsets, data = _texts(batch)
        tally.play_texts(offsets.astype(np.int64), data)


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


def _lists(array: Any) -> tuple[Offsets, Any]:
    """The offsets and the items. A row that is no list has none."""
    if pa.types.is_map(array.type):
        array = array.cast(pa.list_(pa.struct([array.type.key_field, array.type.item_field])))
    if not hasattr(array.type, "value_field") or not len(array):
        return np.zeros(len(array) + 1, np.int64), pa.nulls(0)
    if isinstance(array, pa.ListArray | pa.LargeListArray) and not array.null_count:
        offsets = array.offsets.to_numpy()
        offsets = offsets - offsets[0] if offsets[0] else offsets
    else:
        offsets = np.concatenate([[0], np.cumsum(_numbers(pc.list_value_length(array)))])
    return offsets, _decoded(array.flatten())


def _is_list(array: Any) -> NDArray[np.bool_] | bool:
    """Which rows are lists. A null must not pass for an empty one."""
    if not (pa.types.is_map(array.type) or hasattr(array.type, "value_field")):
        return False
    return array.is_valid().to_numpy(zero_copy_only=False) if array.null_count else True


def _pairs(array: Any, *keys: str) -> tuple[Numbers, int, Any, Any]:
    """Lists of pairs as their offsets, a stride, and the first and second halves at that stride."""
    offsets, pairs = _lists(array)
    ends = offsets.astype(np.int64)
    if pa.types.is_struct(pairs.type):
        if pa.types.is_map(array.type) and keys == ("time", "turn"):
            keys = tuple(field.name for field in pairs.type)
        firsts, seconds = _fields(pairs, *keys)
        return ends, 1, firsts, seconds
    starts, items = _lists(pc.ascii_split_whitespace(pairs) if _is_text(pairs) else pairs)
    misshapen = np.diff(starts) != 2
    if not misshapen.any() and not _is_text(items):
        return ends, 2, items, items[1:]
    firsts, seconds = (items.take(pa.array(starts[:-1] + at, mask=misshapen)) for at in (0, 1))
    return ends, 1, firsts, seconds


def _numbers(array: Any) -> Numbers:
    if _is_text(array):
        plain = pc.and_(pc.ascii_is_decimal(array), pc.less(pc.binary_length(array), 19))
        numbers, plain = np.zeros(len(array), np.int64), plain.fill_null(False)
        digits = array.filter(plain)  # not if_else, which crashes on a slice before pyarrow 24
        numbers[plain.to_numpy(zero_copy_only=False)] = digits.cast(pa.int64()).to_numpy()
        return numbers
    if pa.types.is_floating(array.type):
        floats = array.to_numpy(zero_copy_only=False).astype(np.float64)
        whole = (floats == np.floor(floats)) & (np.abs(floats) < 2.0**63)
        return np.where(whole, floats, 0).astype(np.int64)
    if not pa.types.is_integer(array.type):
        return np.zeros(len(array), np.int64)
    # An unsigned number that wraps becomes negative, which is refused too.
    integers = (array.fill_null(0) if array.null_count else array).to_numpy()
    return np.require(integers, np.int64, ["C", "A"])


def _texts(array: Any) -> tuple[Offsets, Bytes]:
    if not _is_text(array) or not len(array):
        return np.zeros(len(array) + 1, np.int64), np.zeros(0, np.uint8)
    array = array.fill_null("") if array.null_count else array
    _, offsets, data = array.buffers()
    width = np.dtype(np.int32 if pa.types.is_string(array.type) else np.int64)
    offsets = np.frombuffer(offsets, width, len(array) + 1, array.offset * width.itemsize)
    return offsets, np.frombuffer(data or b"", np.uint8)


def _letters(array: Any) -> Bytes:
    offsets, data = _texts(array)
    single = np.diff(offsets) == 1
    if single.all():
        return data[offsets[0] : offsets[-1]]
    letters = np.zeros(len(array), np.uint8)
    letters[single] = data[offsets[:-1][single]]
    return letters
