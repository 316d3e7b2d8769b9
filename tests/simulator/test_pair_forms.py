"""Every source takes the same forms of a pair, and refuses the same."""

import csv
import json

import numpy as np
import pytest
from helpers import need_module

from snake_dummy import Case, CaseError, read_cases, to_arrow

APPLES = [
    *([3, 4], ["3", 4.0], "3 4", "3,4", "3\n4", "(3, 4)", "[3 4]", "3:4"),
    {"row": 3, "col": 4},
    {"col": 4, "row": 3},
    {"row": 3, "col": 4, "x": 1},
    {"eaten at": [1, {"row": 2}], "row": 3, "note": "it's a }, 5: 6", "col": 4},
    {"3": 4},
]
TURNS = [
    *([3, "D"], ["3", "d"], "3 D", "(3, 'D')", "3:D"),
    {"time": 3, "turn": "D"},
    {"why": None, "turn": "D", "time": 3},
    {"3": "D"},
]
NO_APPLES = [[3], [3, 4, 5], "3", "3 4 5", {"row": 3}, {"x": 3, "y": 4}, {"row": 3, "x": 4}]


def sources(row, folder):
    """The same row as Python's values, as Arrow's where it has a type, and in three files."""
    pa = need_module("pyarrow")
    yield lambda: Case(*row.values())
    try:
        table = pa.Table.from_pylist([row])
        yield lambda: Case(*to_arrow(table).to_pylist()[0].values())
    except (pa.ArrowInvalid, pa.ArrowTypeError):
        pass
    (folder / "t.jsonl").write_text(json.dumps(row))
    for name, write in ("json.csv", json.dumps), ("repr.csv", repr):
        if write is json.dumps and "\\n" in write(row):
            continue  # a cell's text is not unescaped
        with open(folder / name, "w", newline="") as file:
            cells = [write(cell).replace("\\n", "\n") for cell in row.values()]
            csv.writer(file).writerows([row, cells])
    for path in folder.iterdir():
        yield lambda path=path: next(read_cases(path))


@pytest.mark.parametrize(
    ("apple", "turn"),
    [*((apple, [3, "D"]) for apple in APPLES), *(([3, 4], turn) for turn in TURNS)],
    ids=repr,
)
def test_what_one_source_takes_all_take(apple, turn, tmp_path):
    for read in sources({"n": 6, "apples": [apple, apple], "turns": [turn]}, tmp_path):
        assert read() == Case(6, [(3, 4)], [(3, "D")])


@pytest.mark.parametrize("apple", NO_APPLES, ids=repr)
def test_what_is_no_pair_is_refused_by_all(apple, tmp_path):
    for read in sources({"n": 6, "apples": [apple], "turns": []}, tmp_path):
        with pytest.raises(CaseError, match="apples"):
            read()


def objects(*items):
    array = np.empty(len(items), object)
    for at, item in enumerate(items):
        array[at] = item
    return array


@pytest.mark.parametrize(
    "apple",
    [
        np.array([3, 4]),
        np.array([4, 0, 3])[::-2],
        np.array([3, 4], ">i8"),
        np.array([3, 4], np.uint8),
        np.frombuffer(b"\0" + np.array([3, 4], np.int64).tobytes(), np.int64, offset=1),
        np.ma.array([3, 4]),
        objects(3, "4"),
    ],
)
def test_arrays_of_any_layout_give_their_values(apple):
    turns = objects({"time": 5, "turn": "L"}, None, {"turn": "D", "time": 3})[::2]
    assert Case(6, objects(apple, (2, 5)), turns) == Case(6, [(3, 4), (2, 5)], {3: "D", 5: "L"})


@pytest.mark.parametrize(
    "apple", [np.array([3, 4, 5]), np.array([[3, 4]]), np.ma.array([3, 4], mask=[0, 1])]
)
def test_an_array_that_is_no_pair_is_refused(apple):
    with pytest.raises((CaseError, TypeError), match=r"apples\[1\]"):
        Case(6, objects((2, 5), apple))
