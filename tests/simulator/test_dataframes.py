"""`evaluate` on pandas, polars and Arrow."""

import json
import pickle
from decimal import Decimal
from random import Random

import pytest
from helpers import need_module, python
from oracle import SAMPLES, play

from snake_dummy import Case, CaseError, _native, evaluate

pa, pq = need_module("pyarrow"), need_module("pyarrow.parquet")
pd, pl = need_module("pandas"), need_module("polars")
tz = need_module("dateutil.tz")

RAWS = [*SAMPLES, (4, [], []), (9, [(1, 2)], [(7, "L"), (2, "D")])] * 3
ANSWERS = [play(*raw)[0] for raw in RAWS]
TEXTS = [str(Case(*raw)) for raw in RAWS]
TABLE = pa.Table.from_pylist([Case(*raw).to_dict() for raw in RAWS])
INTEGERS = [pa.type_for_alias(f"{u}int{bits}") for u in ("", "u") for bits in (8, 16, 32, 64)]


def replaced(name, column):
    return TABLE.set_column(TABLE.schema.get_field_index(name), name, column)


def recast(name, kind):
    return replaced(name, pa.array(TABLE[name].to_pylist(), kind))


def rewritten(name, write, kind=None):
    at = 1 if name == "apples" else 2
    return replaced(name, pa.array([[write(*pair) for pair in raw[at]] for raw in RAWS], kind))


def turn_structs(second, letter):
    return pa.list_(pa.struct([("turn", letter), ("time", second)]))


LAYOUTS = {
    **{
        str(kind): pa.Table.from_pylist(
            TABLE.to_pylist(),
            pa.schema(
                {
                    "n": kind,
                    "apples": pa.list_(pa.list_(kind)),
                    "turns": turn_structs(kind, pa.string()),
                }
            ),
        )
        for kind in [*INTEGERS, pa.float32(), pa.float64()]
    },
    "dictionary n": replaced("n", TABLE["n"].dictionary_encode()),
    "text n": replaced("n", TABLE["n"].cast(pa.string())),
    "fixed pairs": recast("apples", pa.large_list(pa.list_(pa.int16(), 2))),
    "apple structs": rewritten("apples", lambda row, col: {"col": col, "row": row}),
    "apple strings": rewritten("apples", "{} {}".format),
    "string pairs": rewritten("turns", lambda second, letter: [str(second), letter.lower()]),
    "turn strings": rewritten("turns", "{} {}".format),
    "turn map": rewritten("turns", lambda *pair: pair, pa.map_(pa.int32(), pa.string())),
    "dictionary letters": recast(
        "turns", turn_structs(pa.int64(), pa.dictionary(pa.int8(), pa.string()))
    ),
    "wide offsets": recast("apples", pa.large_list(pa.large_list(pa.int64()))),
    "wide letters": recast(
        "turns", pa.large_list(pa.struct({"time": pa.int64(), "turn": pa.large_string()}))
    ),
    "another order": TABLE.select(["turns", "n", "apples"]),
    "other columns": TABLE.append_column("id", pa.array(TEXTS)),
    "texts": pa.table({"input": TEXTS}),
}


def polars_holds(name):
    return not pl.__version__.startswith("1.") or name not in ("dictionary n", "turn map")


@pytest.fixture
def flat_only(monkeypatch):
    """Fails the test if any row is read as Python objects."""
    monkeypatch.delattr("snake_dummy._batch.sources.arrow.ArrowObjects.row")


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts_are_read_flat(name, flat_only):
    table = LAYOUTS[name]
    chunked = pa.concat_tables([table.slice(1, 4), table.slice(5, 0), table.slice(5)])
    assert evaluate(table).time.tolist() == ANSWERS
    assert evaluate(chunked).time.tolist() == ANSWERS[1:]
    if polars_holds(name):
        assert evaluate(pl.from_arrow(table)[2:]).time.tolist() == ANSWERS[2:]
    assert evaluate(table.to_pandas(types_mapper=pd.ArrowDtype)[3:]).time.tolist() == ANSWERS[3:]
    assert len(evaluate(table.slice(0, 0))) == 0


def as_a_slice(array):
    """The same values, where each array that holds them begins some way into its buffers."""
    array = pa.concat_arrays([array[:3], array])
    if pa.types.is_list(array.type):
        array = pa.ListArray.from_arrays(array.offsets, as_a_slice(array.values))
    elif pa.types.is_struct(array.type):
        array = pa.StructArray.from_arrays(
            [*map(as_a_slice, array.flatten())], fields=[*array.type]
        )
    return array[3:]


@pytest.mark.parametrize("seed", range(30))
def test_the_quick_way_to_the_buffers_gives_what_the_general_way_does(seed):
    from snake_dummy._batch.sources.arrow_buffers import _buffers

    def arrays(buffers):
        _, n, apples, turns = buffers
        return [n, *apples, *turns]

    rng = Random(seed)
    rows = [Case(*raw).to_dict() | {"n": rng.randint(-1, 9)} for raw in rng.choices(RAWS, k=20)]
    table = pa.Table.from_pylist([*rows, Case(*SAMPLES[0]).to_dict()])
    if rng.random() < 0.5:
        table = pl.from_arrow(table).to_arrow()  # which has wide offsets
    columns = [as_a_slice(column.chunk(0)) for column in table.columns]
    batch = pa.record_batch(columns, table.column_names).slice(
        rng.randint(0, 19), rng.randint(1, 9)
    )
    quick, general = arrays(_native.usual_buffers(batch)), arrays(_buffers(batch.columns))
    assert [each.tolist() for each in quick] == [each.tolist() for each in general]
    assert not quick[0].flags.writeable


def test_an_array_that_was_taken_out_of_its_capsules_is_not_read():
    capsules = TABLE.to_batches()[0].__arrow_c_array__()
    taken = type("Taken", (), {"__arrow_c_array__": lambda self, schema=None: capsules})()
    assert pa.record_batch(taken).num_rows == len(RAWS)
    assert _native.usual_buffers(taken) is None


def test_the_usual_types_are_read_in_place_however_they_were_sliced(flat_only, monkeypatch):
    monkeypatch.delattr("snake_dummy._batch.sources.arrow_buffers._buffers")
    table = pa.table({name: as_a_slice(TABLE[name].chunk(0)) for name in TABLE.column_names})
    assert table.equals(TABLE)
    for first in range(len(RAWS)):
        assert evaluate(table[first : first + 2]).time.tolist() == ANSWERS[first : first + 2]


def test_numbers_need_not_be_aligned(flat_only):
    shifted = pa.py_buffer(b"\0" + TABLE["n"].to_numpy().tobytes())[1:]
    sides = pa.Array.from_buffers(pa.int64(), len(RAWS), [None, shifted])
    assert evaluate(replaced("n", sides)).time.tolist() == ANSWERS


@pytest.mark.parametrize(
    ("apples", "letters"),
    [
        ([[2], [3, 2, 2]], ["D", "L"]),
        ([[2, None], [2, 2]], ["D", "L"]),
        ([None, [2, 2]], ["D", "L"]),
        ([[2, 3], [2, 2]], ["", "DL"]),
        ([[2, 3], [2, 2]], ["D", None]),
    ],
)
def test_a_misshapen_pair_in_the_usual_types_spoils_only_its_row(apples, letters):
    turns = [{"time": at + 1, "turn": letter} for at, letter in enumerate(letters)]
    rows = [{"n": 6, "apples": apples, "turns": turns}, *TABLE.to_pylist()]
    results = evaluate(pa.Table.from_pylist(rows, TABLE.schema), errors="collect")
    assert results.time.tolist() == [-1, *ANSWERS]


@pytest.mark.parametrize("name", [name for name in LAYOUTS if polars_holds(name)])
def test_parquet_round_trips(name, tmp_path):
    first, second, third = (tmp_path / f"{number}.parquet" for number in range(3))
    pq.write_table(LAYOUTS[name], first, row_group_size=4)
    pl.read_parquet(first).write_parquet(second)
    pd.read_parquet(first).to_parquet(third, schema=pq.read_schema(first))
    for path in first, second, third:
        for read in pq.read_table, pl.read_parquet, pd.read_parquet:
            assert evaluate(read(path)).time.tolist() == ANSWERS


@pytest.mark.parametrize(
    "make",
    [
        pa.array,
        lambda texts: pa.array(texts, pa.string_view()),
        lambda texts: pa.array(texts).dictionary_encode(),
        lambda texts: pa.chunked_array([texts[:2], texts[2:]], pa.large_string()),
        pl.Series,
        pd.Series,
        lambda texts: pd.Series(texts, dtype=object),
        lambda texts: pd.Series(texts, dtype="category"),
    ],
)
def test_a_column_of_texts(make):
    as_json = json.dumps(Case(*SAMPLES[0]).to_dict())
    results = evaluate(make([*TEXTS, as_json, None, "9 0 1 5 R"]), errors="collect")
    assert results.time.tolist() == [*ANSWERS, 9, -1, -1]
    assert "right is D" in results.errors[len(TEXTS) + 2]


def test_any_arrow_stream_and_a_column_of_structs(flat_only):
    class Stream:
        def __init__(self, inner):
            self.__arrow_c_stream__ = inner.__arrow_c_stream__

    batch = TABLE.to_batches()[0]
    structs = pl.from_arrow(TABLE).to_struct()
    for source in (
        Stream(TABLE),
        Stream(pa.chunked_array([TEXTS])),
        batch,
        TABLE.to_reader(),
        structs,
    ):
        assert evaluate(source).time.tolist() == ANSWERS


@pytest.mark.parametrize(
    "convert", [lambda table: table, pl.from_arrow, lambda table: table.to_pandas()]
)
def test_bad_rows_get_their_messages_and_good_ones_their_answers(convert):
    good = {"n": 9.0, "apples": [[2, 2]], "turns": [{"time": 5, "turn": "D"}]}
    changes = [
        ({"n": None}, "n: "),
        ({"n": 2.5}, "n: 2.5 is not a whole number"),
        ({"apples": [None]}, "apples[0]: "),
        ({"apples": [[2, None]]}, "apples[0]: "),
        ({"apples": [[2, 2, 2], [2]]}, "is not a (row, col) pair"),
        ({"apples": [[2, 10]]}, "apples[0]: (2, 10) is off the board"),
        ({"turns": [None]}, "turns[0]: "),
        ({"turns": [{"time": 5, "turn": None}]}, "turns[0]: expected the letter"),
        ({"turns": [{"time": 5, "turn": "DD"}]}, "is not a turn"),
        ({"turns": good["turns"] * 2}, "turns[1]: second 5 already has a turn"),
    ]
    rows = [row for change, _ in changes for row in (good, good | change)]
    table = convert(pa.concat_tables([pa.Table.from_pylist(rows)] * 2))
    results = evaluate(table, errors="collect")
    assert results.time.tolist() == [14, -1] * 2 * len(changes)
    for (position, message), (_, expected) in zip(results.errors.items(), changes * 2, strict=True):
        assert position % 2 == 1
        assert expected in message
    with pytest.raises((TypeError, CaseError), match=r"cases\[1\]: n: "):
        evaluate(table)


def test_columns_of_the_wrong_type_are_refused_row_by_row():
    for name, column in ("n", [True] * len(RAWS)), ("apples", ANSWERS), ("turns", ANSWERS):
        with pytest.raises(TypeError, match=rf"cases\[0\]: {name}: expected"):
            evaluate(replaced(name, pa.array(column)))


def test_a_missing_column_is_named():
    table = TABLE.rename_columns(["n", "apples", "moves"])
    for frame in table, table.to_pandas(), pl.from_arrow(table):
        with pytest.raises(CaseError, match=r"no column 'turns'.*\['n', 'apples', 'moves'\]"):
            evaluate(frame, errors="collect")


def test_a_frame_of_tuples_needs_no_pyarrow():
    code = f"""
        import sys
        class Without:
            def find_spec(name, *_):
                if name == "pyarrow":
                    raise ModuleNotFoundError(name)
        sys.meta_path.insert(0, Without)
        import pandas as pd
        frame = pd.DataFrame({SAMPLES}, columns=["n", "apples", "turns"])
        print(sd.evaluate(frame).to_pandas().time.tolist(), sd.evaluate(pd.Series(["4 0 0"])).time)
    """
    assert python(code) == "[9, 21, 13] [4]"


def test_results_as_tables():
    frame = pd.DataFrame([SAMPLES[0], (0, [], [])], ["ann", "bo"], ["n", "apples", "turns"])
    results = evaluate(frame, errors="collect")
    good = {"time": 9, "cause": "wall", "row": 7, "col": 4, "length": 2, "error": None}
    expected = [good, dict.fromkeys(good) | {"error": results.errors[1]}]
    assert results.to_pandas().index.tolist() == ["ann", "bo"]
    assert results.to_pandas().to_dict("records") == expected
    assert list(results.to_pandas()) == pa.table(results).column_names == list(good)
    assert pa.table(results).to_pylist() == expected
    if hasattr(pl.DataFrame, "__arrow_c_stream__"):
        assert pl.DataFrame(results).to_dicts() == expected


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(5, 9, 2, name="id"),
        pd.Index(["a", None]),
        pd.Index([1.5, None]),
        pd.to_datetime(["2026-01-01", "2026-03-05"], utc=True),
        pd.to_timedelta([1, None], unit="s"),
        pd.period_range("2026-01", periods=2, freq="M"),
        pd.interval_range(0, 2),
        pd.to_datetime(["2026-03-28", "2026-03-30"], utc=True).tz_convert("dateutil/Etc/GMT-9"),
        pd.DatetimeIndex(["2026-01-01", None], tz=tz.tzoffset("KST", 32400)),
        pd.DatetimeIndex(["2026-01-01", None], tz=tz.tzutc()),
        *(
            pd.Index(pd.arrays.ArrowExtensionArray(array))
            for array in [
                pa.array([Decimal("1.50"), None]),
                pa.array(["a", "b"]).dictionary_encode(),
                pa.array([1, None], pa.duration("ms")),
            ]
        ),
        pd.CategoricalIndex(["b", "a"], ["b", "a"], ordered=True),
        pd.MultiIndex.from_tuples([("a", 1), ("b", 2)], names=["who", "try"]),
    ],
)
def test_a_pickle_keeps_the_index_as_plain_values(index):
    stored = pickle.dumps(evaluate(pd.Series(TEXTS[:2], index)))
    assert b"pandas" not in stored
    assert b"numpy" not in stored
    pd.testing.assert_index_equal(pickle.loads(stored).to_pandas().index, index)
    pd.testing.assert_index_equal(pickle.loads(stored)[1:].to_pandas().index, index[1:])


def test_a_value_that_python_cannot_read_spoils_only_its_row():
    texts = pa.array([b"4 0 0", b"\xff\xfe\xfd"]).view(pa.string())
    assert evaluate(texts, errors="collect").time.tolist() == [4, -1]
    moments = pa.array([2**62] * len(RAWS), pa.timestamp("s"))
    assert len(evaluate(replaced("n", moments), errors="collect").errors) == len(RAWS)
    with pytest.raises(CaseError, match=r"cases\[1\]: "):
        evaluate(texts)


def test_columns_that_arrow_cannot_hold():
    frame = TABLE.to_pandas(types_mapper=pd.ArrowDtype)
    sources = [frame.assign(n=pd.arrays.SparseArray([raw[0] for raw in RAWS]))]
    objects = pl.Series([Case(*raw) for raw in RAWS], dtype=pl.Object)
    sources += [objects, objects.to_frame("case")]
    if hasattr(pl, "Int128"):
        sources.append(pl.from_arrow(TABLE).with_columns(pl.col("n").cast(pl.Int128)))
    for source in sources:
        assert evaluate(source, errors="collect").time.tolist() == ANSWERS
