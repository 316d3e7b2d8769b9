"""Cases in CSV, TSV and Parquet, lists in cells, and where each result came from."""

import csv
import io
import json
import pickle
import pprint
import re

import numpy as np
import pytest
from helpers import ROOT, command, linux_only, need_module, python
from hypothesis import given
from oracle import SAMPLES
from strategies import raw_cases

from snake_dummy import Case, CaseError, Games, evaluate, read_cases, to_arrow, trace

TABLES = ROOT / "tests" / "inputs" / "tables"
with open(TABLES / "expected.tsv", encoding="utf-8", newline="") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))
ENCODINGS = {"from-excel.csv": "cp949", "korean-names.csv": "cp949", "western-names.csv": "cp1252"}
RESULTS = ["time", "cause", "row", "col", "length", "error"]


def rows_printed(*arguments, **options):
    return list(csv.reader(io.StringIO(command("solve", "--csv", *arguments, **options).stdout)))


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_tables_as_people_save_them(row):
    path = TABLES / row["file"]
    encoding = ENCODINGS.get(row["file"])
    results = evaluate(path, errors="collect", encoding=encoding)
    assert (" ".join(str(o.time) for o in results if o) or "-") == row["answers"]
    if row["error"] != "-":
        with pytest.raises(CaseError, match=re.escape(f"{row['file']}, {row['error']}")):
            evaluate(str(path))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((f"from-{maker}.csv", {}) for maker in ("pandas", "parquet", "to-dict")),
        ("semicolons.csv", {"sep": ";"}),
        ("semicolons.csv", {"sep": ";", "dtype": object}),
        ("input-output.tsv", {"sep": "\t"}),
    ],
)
def test_a_frame_of_the_file_gives_the_same_answers(name, options):
    frame = need_module("pandas").read_csv(TABLES / name, **options)
    assert evaluate(frame).time.tolist() == [9, 21, 13, 7, 4]
    assert evaluate(frame[3:4]).time.tolist() == [7]
    assert evaluate({name: frame[name].tolist() for name in frame}).time.tolist() == [
        9,
        21,
        13,
        7,
        4,
    ]
    assert evaluate(need_module("polars").from_pandas(frame)).time.tolist() == [9, 21, 13, 7, 4]


WRITERS = [
    repr,
    pprint.pformat,
    lambda pairs: json.dumps(pairs, indent=1),
    lambda pairs: repr(set(pairs)),
    lambda pairs: repr(np.array(pairs)),
    lambda pairs: str(np.array(pairs)),
    lambda pairs: repr([tuple(np.array([x])[0] for x in pair) for pair in pairs]),
    lambda pairs: repr([np.array(pair, object) for pair in pairs]),
    lambda pairs: str(np.array([f"{a} {b}" for a, b in pairs])),
    lambda pairs: "; ".join(f"{a} {b}" for a, b in pairs),
    lambda pairs: ", ".join(f"{a} {b}" for a, b in pairs),
    lambda pairs: "".join(f"{a},{b}\r\n" for a, b in pairs),
]


@given(raw_cases())
def test_every_way_to_print_a_list(raw):
    n, apples, turns = raw[0], raw[1][:50], raw[2]
    rows = [(n, write(apples), write(turns)) for write in WRITERS]
    rows.append(
        (n, repr([{"col": col, "row": row} for row, col in apples]), json.dumps(dict(turns)))
    )
    assert [game.to_case() for game in Games(rows)] == [Case(n, apples, turns)] * len(rows)


@pytest.mark.parametrize(
    ("apples", "cause"),
    [
        ("[(3, 4), (2, 5)", "cut short"),
        ("[[3 4]\n ...\n [2 5]]", "cut short"),
        ("3 4 2 5", "not clear where a pair ends"),
        ("[3, 4, 2, 5]", "not clear where a pair ends"),
        ("[(3, 4, 2), (5,)]", "a row has no column"),
        ("3\n4", "a row has no column"),
        ("[(3, 4]]", "closes no bracket"),
        ("[(1+2, 4)]", "not a whole number"),
        ("3.5 4", "not a whole number"),
        ("[{'x': 3, 'y': 4}]", '"row" and "col"'),
        ("3 40", "off the board"),
        ("[" * 99, "nested too deeply"),
    ],
)
def test_what_is_not_pairs_is_refused_with_its_line_and_column(apples, cause, save):
    path = save(f'title\n\nn,apples,turns\n6,"3 4\n2 5",\n6,"{apples}",\n', "t.csv")
    with pytest.raises(CaseError, match=f"line 6, apples: .*{cause}"):
        list(read_cases(path))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("n,apples,turns\n6,(3,4),3 D", "line 2: .*put quotes"),
        ("n,apples,turns\n6,3 4", "line 2: .*cut short"),
        ('n,apples,turns\n6,3 4,"3 D; 15 L', "line 2: .*never closed"),
        ("n,apples,turns,n\n6,,,7", "line 1: more than one column"),
        ("size,apples,turns\n6,3 4,3 D", "no header names the columns"),
        ("id,n,apples,turns\na,6,,\nTotal,6,,", "line 3: .*a total"),
        ("n,apples,turns\n", "there is no case"),
        ("n,apples,turns\n,3 4,", "line 2, n: "),
        ("id,input\n1,9 0 1 5 R", "line 2, input: .*right is D"),
        ('n,apples,turns\n6,"' + "3 4;" * (17 << 20), "line 2: .*64 MiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_damaged_table_names_its_cause(text, cause, save):
    with pytest.raises(CaseError, match=cause):
        list(read_cases(save(text, "t.csv")))


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
@pytest.mark.parametrize("note", ["Input", "Input\nn, apples, turns"])
def test_a_note_that_looks_like_a_header_is_still_a_note_in_the_text_format(note, name, save):
    path = save(f"{note}\n9\n0\n1\n5 D\n", name)
    if name == "t.csv" and "apples" in note:
        with pytest.raises(CaseError, match="the header has 3 cells"):
            evaluate(path)
    else:
        assert evaluate(path).time.tolist() == [14]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_other_columns_come_back_as_they_were(encoding, save):
    text = "id;Turns;time;N;apples;id\r\n007;5 D;뱀;9.0;;x\r\n=1+1;5 R;-3;9;;\r\n"
    path = save(text, "t.CSV", encoding)
    head = ["source", "id", "input_time", "id.1", *RESULTS]
    good = [f"{path}:2", "007", "뱀", "x", "14", "wall", "10", "6", "1", ""]
    printed = rows_printed(path, "--keep-going", "--encoding", "cp949")  # a mark comes first
    assert printed[:2] == [head, good]
    assert printed[2][:5] == [f"{path}:3", "'=1+1", "-3", "", ""]
    assert "line 3, turns" in printed[2][-1]
    need_module("pandas")
    results = pickle.loads(pickle.dumps(evaluate(path, errors="collect", encoding=encoding)))
    assert list(results.to_pandas()) == need_module("pyarrow").table(results).column_names == head
    assert results.to_pandas()["id"].tolist() == ["007", "=1+1"]
    assert results[1:].to_pandas().source.tolist() == [f"{path}:3"]


def test_several_files_share_one_header_and_a_pipe_may_be_a_table(save):
    lines = '{"id": 7, "n": 4, "apples": [], "turns": []}\n{"n": 5, "apples": [], "turns": []}'
    paths = [save("3 0 0", "a.in"), save(lines, "b.jsonl"), save("who,input\nkim,6 0 0", "c.csv")]
    assert [row[1:4] for row in rows_printed(*paths)] == [
        ["id", "who", "time"],
        ["", "", "3"],
        ["7", "", "4"],
        ["", "", "5"],
        ["", "kim", "6"],
    ]
    assert rows_printed(stdin="n,apples,turns\n9,,5 D")[1][:2] == ["<stdin>:2", "14"]
    need_module("pandas")
    assert evaluate(paths[1]).to_pandas()["id"].tolist() == [7, None]


def test_parquet(tmp_path):
    pa, pq = need_module("pyarrow"), need_module("pyarrow.parquet")
    path = tmp_path / "t.parquet"
    table = to_arrow(SAMPLES).append_column("id", pa.array([5, 6, 7]))
    pq.write_table(table, path, row_group_size=2)
    assert (len(trace(path)), len(Games(path)), to_arrow(path)) == (46, 3, to_arrow(SAMPLES))
    pq.write_table(table.set_column(0, "N", pa.array([6, 0, 10])), path)
    rows = pa.table(evaluate(path, errors="collect")).to_pylist()
    assert [(row["source"], row["id"], row["time"]) for row in rows] == [
        (f"{path}:1", 5, 9),
        (f"{path}:2", 6, None),
        (f"{path}:3", 7, 13),
    ]
    assert "t.parquet, row 2, n: 0 is not" in rows[1]["error"]
    path.write_text("6 0 0")
    assert "cannot be read as Parquet" in command("solve", path).stderr


@linux_only
def test_many_rows_need_no_more_memory_than_few(save):
    def megabytes(rows):
        path = save("id,n,apples,turns\n" + "a,6,3 4,3 D\n" * rows, "t.csv")
        code = f"""
            import os, sys
            from snake_dummy._cli import main
            sys.argv[1:], sys.stdout = ["solve", "--csv", {str(path)!r}], open(os.devnull, "w")
            assert main() == 0
            print(peak_megabytes(), file=sys.__stdout__)
        """
        return float(python(code))

    assert megabytes(300_000) < megabytes(10_000) + 3
