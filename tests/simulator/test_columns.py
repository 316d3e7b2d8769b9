"""Padded arrays, `to_arrow` and slices of `Results`."""

import pickle

import numpy as np
import pytest
from helpers import need_module
from hypothesis import given
from hypothesis import strategies as st
from oracle import SAMPLES, fields, play
from strategies import raw_cases

from snake_dummy import Case, CaseError, Games, evaluate, generate, to_arrow, trace
from snake_dummy._batch.sources.arrays import PaddedObjects


def padded(raws, fill=0, dtype=np.int64):
    def column(rows):
        array = np.full((len(rows), max(map(len, rows), default=0) + 9, 2), fill, dtype)
        for to, pairs in zip(array, rows, strict=True):
            to[: len(pairs)] = np.reshape(pairs, (-1, 2))
        return array

    turns = [[(second, 1 if way == "D" else -1) for second, way in raw[2]] for raw in raws]
    n = np.array([raw[0] for raw in raws], dtype)
    return {"n": n, "apples": column([raw[1] for raw in raws]), "turns": column(turns)}


@given(st.lists(raw_cases(), max_size=4), st.sampled_from([0, -1, -7]), st.sampled_from("lih"))
def test_padded_arrays_agree_with_the_oracle_with_no_object_for_a_row(raws, fill, dtype):
    arrays = {name: np.asfortranarray(array) for name, array in padded(raws, fill, dtype).items()}
    if fill == -7:
        arrays = {name: np.ma.masked_equal(array, fill) for name, array in arrays.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(PaddedObjects, "row")
        assert list(map(fields, evaluate(arrays))) == [play(*raw) for raw in raws]


@pytest.mark.parametrize(
    ("name", "at", "pair", "message"),
    [
        ("apples", 0, (0, 0), r"apples\[0\]: \(0, 0\) is off the board"),
        ("apples", 4, (0, -1), r"apples\[4\]: \(0, -1\) is off the board"),
        ("turns", 1, (-1, -1), r"turns\[1\]: no turn can be made at second -1"),
        ("turns", 1, (10, 2), r"turns\[1\]: .*1 is D and -1 is L"),
    ],
)
def test_padding_anywhere_else_is_an_error(name, at, pair, message):
    arrays = padded(SAMPLES)
    arrays[name][1, at] = pair
    assert evaluate(arrays, errors="collect").time.tolist() == [9, -1, 13]
    with pytest.raises(CaseError, match=rf"cases\[1\]: {message}"):
        evaluate(arrays)


def test_a_mapping_of_any_columns():
    lists = dict(zip(["n", "apples", "turns"], zip(*SAMPLES, strict=True), strict=True))
    arrays = padded(SAMPLES)
    for columns in lists, lists | {"apples": arrays["apples"]}, arrays | {"n": [6, 10, 10]}:
        assert evaluate(columns).time.tolist() == [9, 21, 13]
    assert len(trace(arrays)) == 46
    for change, error, message in [
        ({"n": [6]}, CaseError, "1, 3 and 3 rows"),
        ({"n": 6}, TypeError, "put one case in a list"),
        ({"turns": arrays["turns"] / 1}, TypeError, "integers"),
        ({"apples": arrays["apples"][:, 0]}, CaseError, r"\(B, K, 2\)"),
    ]:
        with pytest.raises(error, match=message):
            evaluate(arrays | change)


def test_to_arrow_gives_the_rows_of_to_dict():
    pa = need_module("pyarrow")
    cases = [Case(1), *generate(200), *[Case(10**9, [], {10**18: "L"})] * 33_000]
    table = to_arrow(iter(cases))
    table.validate(full=True)
    assert table.equals(pa.Table.from_pylist([case.to_dict() for case in cases]))
    assert to_arrow(table[:9]).equals(table[:9])
    assert to_arrow(padded(SAMPLES)).equals(to_arrow(SAMPLES))
    assert (to_arrow([]).schema, len(evaluate(to_arrow([])))) == (table.schema, 0)
    with pytest.raises(CaseError, match=r"cases\[1\]: n: "):
        to_arrow([Case(1), (0, [], [])])


@given(st.slices(6))
def test_a_slice_of_results_is_results(part):
    cases = [SAMPLES[0], None, SAMPLES[1], "x", SAMPLES[2], (4, [], [])]
    sliced, direct = (
        evaluate(cases, errors="collect")[part],
        evaluate(cases[part], errors="collect"),
    )
    assert (list(sliced), sliced.errors) == (list(direct), direct.errors)
    assert list(pickle.loads(pickle.dumps(sliced))) == list(direct)


@pytest.mark.parametrize("dtype", ["<u8", ">u8"])
def test_the_largest_unsigned_number_is_refused_and_quoted(dtype):
    arrays = {name: array.astype(dtype) for name, array in padded(SAMPLES[:1]).items()}
    with pytest.raises(CaseError, match=rf"turns\[1\]: .*{2**64 - 1}"):
        evaluate(arrays)


def test_true_is_no_board_size_beside_padded_arrays():
    with pytest.raises(TypeError, match=r"cases\[1\]: n: .*True"):
        evaluate(padded([(6, [], [])] * 2) | {"n": [6, True]})


def test_trace_to_arrow_and_games_read_tables_flat(monkeypatch):
    need_module("pyarrow")
    monkeypatch.delattr(PaddedObjects, "row")
    monkeypatch.delattr("snake_dummy._batch.sources.arrow.ArrowObjects.row")
    table = to_arrow(padded(SAMPLES))
    assert (len(trace(table)), to_arrow(table), len(Games(table))) == (46, table, 3)
