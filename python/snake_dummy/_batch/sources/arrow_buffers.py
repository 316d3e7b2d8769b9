"""Arrow arrays as the flat buffers that the engine reads, with no Python object per row.

Whatever number or letter is null or not plainly right becomes 0 here, which no valid case
holds anywhere. The engine then leaves that row without an outcome.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from snake_dummy._native import usual_buffers

Numbers = NDArray[np.int64]
Offsets = NDArray[np.signedinteger[Any]]
Bytes = NDArray[np.uint8]


def buffers_of(table: pa.RecordBatch) -> tuple[object, ...]:
    """Of n, apples and turns, or of one column of whole cases. src/python/buffers.rs reads them."""
    try:
        return usual_buffers(table) or _buffers(list(map(_decoded, table.columns)))
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, pa.ArrowTypeError):
        # This pyarrow lacks a kernel for the layout, so every row is read as objects.
        return _buffers([pa.nulls(len(table))])


def _buffers(columns: list[pa.Array]) -> tuple[object, ...]:
    if len(columns) == 1:
        return "texts", *_wide_texts(columns[0])
    n, *lists = columns
    sides = _numbers(n.cast(pa.int64()) if pa.types.is_decimal(n.type) else n)
    # A null has no items in either layout, and a column of nothing else may be of any type.
    typed = [column for column in lists if column.null_count < len(column)]
    if all(map(_holds_lists, typed)):
        return "table", sides, _apples(lists[0]), _turns(lists[1])
    if all(map(_is_text, typed)):
        return "listed", sides, *map(_wide_texts, lists)
    return _buffers([pa.nulls(len(n))])


def _decoded(array: pa.Array) -> pa.Array:
    """The plain layout of a dictionary or a view, for which Arrow has few kernels."""
    if pa.types.is_dictionary(array.type):
        return _decoded(array.dictionary).take(array.indices)
    return array.cast(pa.large_string()) if pa.types.is_string_view(array.type) else array


def _is_text(array: pa.Array) -> bool:
    return bool(pa.types.is_string(array.type) or pa.types.is_large_string(array.type))


def _fields(structs: pa.Array, *names: str) -> list[pa.Array]:
    fields = structs.flatten()
    places = [structs.type.get_field_index(name) for name in names]
    return [_decoded(fields[place]) if place >= 0 else pa.nulls(len(structs)) for place in places]


def _lists(array: pa.Array) -> tuple[Offsets, pa.Array]:
    """The offsets and the items. A row that is no list has none."""
    if pa.types.is_map(array.type):
        array = array.cast(pa.list_(pa.struct([array.type.key_field, array.type.item_field])))
    if not hasattr(array.type, "value_field") or not len(array):
        return np.zeros(len(array) + 1, np.int64), pa.nulls(0)
    if isinstance(array, pa.ListArray | pa.LargeListArray) and not array.null_count:
        offsets = array.offsets.to_numpy()
        items = array.values[int(offsets[0]) : int(offsets[-1])]  # `flatten` takes 50 µs longer
        return offsets - offsets[0] if offsets[0] else offsets, _decoded(items)
    offsets = np.concatenate([[0], np.cumsum(_numbers(pc.list_value_length(array)))])
    return offsets, _decoded(array.flatten())


def _holds_lists(array: pa.Array) -> bool:
    return hasattr(array.type, "value_field") or bool(pa.types.is_map(array.type))


def _apples(array: pa.Array) -> tuple[Numbers, Numbers]:
    """The offsets, and each apple's row and column in turn."""
    offsets, pairs = _lists(array)
    starts, items = _lists(pairs)
    if _all_have_length(starts, 2):  # which needs no copy
        return offsets.astype(np.int64), _numbers(items)
    halves = list(map(_numbers, _halves(pairs, ["row", "col"])))
    return offsets.astype(np.int64), np.stack(halves, axis=1).ravel()


def _turns(array: pa.Array) -> tuple[Numbers, Numbers, Bytes]:
    """The offsets, the seconds and the letters."""
    offsets, pairs = _lists(array)
    keys = (
        [field.name for field in pairs.type]
        if pa.types.is_map(array.type) and len(pairs)
        else ["time", "turn"]
    )
    seconds, letters = _halves(pairs, keys)
    return offsets.astype(np.int64), _numbers(seconds), _letters(letters)


def _halves(pairs: pa.Array, keys: list[str]) -> list[pa.Array]:
    """The first and the second half of each pair, which is a struct, a list or a string."""
    if pa.types.is_struct(pairs.type):
        return _fields(pairs, *keys)
    starts, items = _lists(pc.ascii_split_whitespace(pairs) if _is_text(pairs) else pairs)
    misshapen = np.diff(starts) != 2
    return [items.take(pa.array(starts[:-1] + at, mask=misshapen)) for at in (0, 1)]


def _all_have_length(offsets: Offsets, length: int) -> bool:
    return bool((np.diff(offsets) == length).all())


def _numbers(array: pa.Array) -> Numbers:
    if pa.types.is_integer(array.type):
        # An unsigned number that wraps becomes negative, which is refused too.
        integers = (array.fill_null(0) if array.null_count else array).to_numpy()
        return np.require(integers, np.int64, ["C", "A"])
    if _is_text(array):
        plain = pc.and_(pc.ascii_is_decimal(array), pc.less(pc.binary_length(array), 19))
        numbers = np.zeros(len(array), np.int64)
        plain = plain.fill_null(False)
        digits = array.filter(plain)  # not if_else, which crashes on a slice before pyarrow 24
        numbers[plain.to_numpy(zero_copy_only=False)] = digits.cast(pa.int64()).to_numpy()
        return numbers
    if pa.types.is_floating(array.type):
        floats = array.to_numpy(zero_copy_only=False).astype(np.float64)
        whole = (floats == np.floor(floats)) & (np.abs(floats) < 2.0**63)
        return np.where(whole, floats, 0).astype(np.int64)
    return np.zeros(len(array), np.int64)


def _texts(array: pa.Array) -> tuple[Offsets, Bytes]:
    if not _is_text(array) or not len(array):
        return np.zeros(len(array) + 1, np.int64), np.zeros(0, np.uint8)
    array = array.fill_null("") if array.null_count else array
    _, offsets, data = array.buffers()
    width = np.dtype(np.int32 if pa.types.is_string(array.type) else np.int64)
    offsets = np.frombuffer(offsets, width, len(array) + 1, array.offset * width.itemsize)
    return offsets, np.frombuffer(data or b"", np.uint8)


def _wide_texts(array: pa.Array) -> tuple[Numbers, Bytes]:
    offsets, data = _texts(array)
    return offsets.astype(np.int64), data


def _letters(array: pa.Array) -> Bytes:
    offsets, data = _texts(array)
    if _all_have_length(offsets, 1):
        return data[offsets[0] : offsets[-1]]
    single = np.diff(offsets) == 1
    letters = np.zeros(len(array), np.uint8)
    letters[single] = data[offsets[:-1][single]]
    return letters
