"""What a file's results carry, and the rarer files. test_table_properties.py has the
general rules.
"""

import datetime
import gzip
import io
import json
import pickle
import subprocess
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT, command, linux_only, need_module, on_terminal, posix_only, python
from oracle import SAMPLES

from snake_dummy import CaseError, evaluate, read_cases, to_arrow

pa, pq, pd = need_module("pyarrow"), need_module("pyarrow.parquet"), need_module("pandas")
CASE = '"n": 4, "apples": [], "turns": []'


def column(path, name):
    return pa.table(evaluate(path, errors="collect"))[name].to_pylist()


def test_json_keeps_its_other_keys_in_their_order(save):
    others = [
        {"model": "a", "id": 1, "deep": {"x": [1]}, "time": 2.5},
        {"id": 2**70, "deep": {"y": None}, "ok": True},
    ]
    rows = [json.loads(f"{{{CASE}}}") | other for other in [*[others[0]] * 9000, others[1]]]
    path = save("\n".join(map(json.dumps, rows)), "t.jsonl")
    frame = pickle.loads(pickle.dumps(evaluate(path))).to_pandas()
    assert " ".join(frame) == "source model id deep input_time ok time cause row col length error"
    assert frame.iloc[-1][["id", "deep", "ok"]].tolist() == [2**70, {"y": None}, True]
    assert column(path, "deep")[-2:] == ['{"x": [1]}', '{"y": null}']
    header, *_, last = command("solve", "--csv", path).stdout.splitlines()
    assert header == ",".join(frame)
    assert f',"",{2**70},"{{""y"": null}}","","true",4,' in last


def test_half_a_character_in_json_does_not_cost_the_row(save):
    path = save(f'{{{CASE}, "reply": "\\ud83d\\ude00 \\\\ud83d \\ud83d"}}', "t.jsonl")
    assert column(path, "reply") == ["😀 \\ud83d \\ud83d"]


def test_parquet_columns_keep_their_types(tmp_path):
    frame = to_arrow(SAMPLES).to_pandas().set_axis(pd.RangeIndex(101, 104, name="id"))
    frame["term"] = pd.period_range("2026-01", periods=3, freq="M")
    frame["at"] = pd.to_datetime([1, 2, 3], unit="ns")
    frame["group"] = pd.Categorical(["b", "a", "b"])
    frame["score"] = pd.array([2**60, None, 3], dtype="Int64")
    frame["share"] = [1.0, 0.25, None]
    frame.to_parquet(path := tmp_path / "t.parquet")
    stored = pickle.dumps(evaluate(path))
    assert b"pandas.core" not in stored
    names = ["term", "at", "group", "score", "share", "id"]
    pd.testing.assert_frame_equal(
        pickle.loads(stored).to_pandas()[names], frame.reset_index()[names]
    )
    first = command("solve", "--csv", path).stdout.splitlines()[1]
    assert f'"2026-01","1970-01-01 00:00:00.000000001","b",{2**60},1.0,101,9' in first


def test_a_parquet_cell_that_python_cannot_hold_is_carried_all_the_same(tmp_path):
    forever = pa.array([2**63 - 1] * 3, pa.timestamp("us"))
    pq.write_table(
        to_arrow(SAMPLES).append_column("until", forever), path := tmp_path / "t.parquet"
    )
    results = evaluate(path)
    assert pa.table(results)["until"].combine_chunks() == forever
    assert results.to_pandas().time.tolist() == [9, 21, 13]
    assert "until" in results._repr_html_()
    assert command("solve", "--csv", path).returncode == 0


def test_parquet_as_databases_and_spark_write_it(tmp_path):
    stamps = [datetime.datetime(9999, 12, 31), datetime.datetime(1, 1, 1), None]
    table = to_arrow(SAMPLES).append_column("until", pa.array(stamps, pa.timestamp("us")))
    table = table.set_column(0, "n", table["n"].cast(pa.decimal128(22, 2)))
    pq.write_table(table, path := tmp_path / "t.parquet.gzip", use_deprecated_int96_timestamps=True)
    assert (column(path, "until"), column(path, "time")) == (stamps, [9, 21, 13])
    assert evaluate(table.to_pandas()).time.tolist() == [9, 21, 13]
    table = to_arrow(SAMPLES).append_column("at", pa.array([1, 2, 3], pa.timestamp("ns")))
    pq.write_table(table, path, use_deprecated_int96_timestamps=True)
    assert pa.table(evaluate(path))["at"] == table["at"]


def test_n_may_be_a_frames_index(tmp_path):
    frame = pd.DataFrame({"apples": "", "turns": ""}, pd.RangeIndex(4, 7, name="n"))
    frame.to_parquet(tmp_path / "t.parquet")
    for source in frame, tmp_path / "t.parquet":
        assert evaluate(source).time.tolist() == [4, 5, 6]


def test_json_lines_from_the_command_have_the_other_columns(save, tmp_path):
    other = {'i"d': "김", "cell": None, "deep": {"é": [1.5, True]}}
    path = save(
        json.dumps([json.loads(f"{{{CASE}}}") | other], indent=1, ensure_ascii=False), "t.json"
    )
    pq.write_table(pa.Table.from_pylist([{"input": "4 0 0"} | other]), tmp_path / "t.parquet")
    printed = command("solve", "--json", path, tmp_path / "t.parquet").stdout
    assert printed.isascii()
    for row in map(json.loads, printed.splitlines()):
        assert list(row) == [
            "source",
            'i"d',
            "input_cell",
            "deep",
            "time",
            "cause",
            "cell",
            "length",
        ]
        assert list(row.values())[1:4] == list(other.values())


def test_a_key_that_comes_too_late_for_the_header_is_an_error():
    rows = f"{{{CASE}}}\n" * 50_000 + f'{{{CASE}, "id": 7}}\n'
    done = command("solve", "--csv", stdin=rows)
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 50_001)
    assert "<stdin>:50001: 'id' came after the header" in done.stderr


@pytest.mark.parametrize(
    ("cell", "is_formula"),
    [
        *((cell, False) for cell in ["-5", "-1.5e3", "+7", "-.5", "-1,5", "-"]),
        *((cell, True) for cell in ["--", "+82 10", "-1+1", "-inf", "=1", " @a", "-e1"]),
    ],
)
def test_only_a_formula_gets_an_apostrophe(cell, is_formula):
    printed = command("solve", "--csv", stdin=f'id,input\n"{cell}",4 0 0').stdout
    assert (f'"\'{cell}"' in printed, f'"{cell}"' in printed) == (is_formula, not is_formula)


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file_is_read_as_its_path_is(mode):
    path = ROOT / "examples/answers.csv"
    with open(path, mode) as file:
        assert pa.table(evaluate(file, answers="given")) == pa.table(
            evaluate(path, answers="given")
        )
    packed = io.BytesIO(gzip.compress(path.read_bytes()))
    assert evaluate(packed).time.tolist() == evaluate(path).time.tolist()


def test_a_struct_of_lists_is_refused_by_its_layout(save):
    row = {"n": 6, "apples": [], "turns": {"time": [3], "turn": ["D"]}}
    for source in pa.Table.from_pylist([row]), save(json.dumps(row), "t.json"):
        with pytest.raises(CaseError, match="a struct of lists"):
            evaluate(source)


def test_a_folder_gives_its_tables_if_it_has_nothing_else(save, tmp_path):
    save("id,input\na,4 0 0", "2.csv")
    save("id,input\n", "3.csv")
    save("name,mark\nkim,7", "marks.csv")
    (tmp_path / "10.tsv.gz").write_bytes(gzip.compress(b"input\tid\n5 0 0\tb"))
    assert column(tmp_path, "id") == ["a", "b"]
    assert command("solve", tmp_path).stderr.count("was passed over") == 2
    days = [datetime.date(2026, 1, day) for day in (1, 2, 3)]
    pq.write_table(to_arrow(SAMPLES), tmp_path / "part-0.parquet")
    pq.write_table(to_arrow(SAMPLES).append_column("day", [days]), tmp_path / "part-1.parquet")
    assert column(tmp_path, "day") == [None] * 3 + days
    save("7 0 0", "case.txt")
    assert [case.n for case in read_cases(tmp_path)] == [7]


def test_a_second_header_with_other_columns_ends_the_file(save):
    path = save("n,apples,turns\n6,,\napples,n,turns\n,5,", "t.csv")
    assert "line 3: this is a second header" in evaluate(path, errors="collect").errors[1]


def test_a_very_wide_table(save):
    names = ["n", "apples", "turns", *["same"] * 20_000]
    path = save(",".join(names) + "\n6,," + ",x" * 20_000, "t.csv")
    assert pa.table(evaluate(path))["same.19999"].to_pylist() == ["x"]
    for name in "t.csv", "t.txt":
        with pytest.raises(CaseError, match="line 2: this header is past the limit of 65,536"):
            evaluate(save("title\n" + ",".join(names * 4) + "\n6,,", name))


def test_paths_in_a_list_and_a_solution_to_solve_say_what_to_do():
    for paths in ["examples/cases.csv"], [Path("a.in")]:
        with pytest.raises((CaseError, TypeError), match="give the path of the folder"):
            evaluate(paths)
    assert "snake-dummy check" in command("solve", ROOT / "examples/right.py").stderr


def test_the_bar_counts_bytes_and_the_preview_shows_ids(capsys):
    results = evaluate(path := ROOT / "examples/cases.csv", progress=True)
    assert "{0}/{0}".format(path.stat().st_size) in capsys.readouterr().err
    assert "<th>id</th>" in results._repr_html_()
    assert "<td>004</td>" in results._repr_html_()


def test_an_exported_table_never_changes_and_a_stream_is_read_once():
    class Once:
        def __init__(self, inner):
            self.streams = [inner.__arrow_c_stream__]

        def __arrow_c_stream__(self, requested_schema=None):
            return self.streams.pop()(requested_schema)

    assert evaluate(Once(pa.chunked_array([["4 0 0"]]))).time.tolist() == [4]
    results = evaluate(Once(to_arrow(SAMPLES)))
    table = pa.table(results)
    results.time[:] = 0
    assert table["time"].to_pylist() == [9, 21, 13]


@posix_only
def test_control_characters_are_escaped_only_on_a_terminal(save):
    path = save("id,input\na\x1b[2J\u3000b,4 0 0", "t.csv")
    assert "a\x1b[2J\u3000b" in command("solve", "--csv", path).stdout
    assert "a\\x1b[2J\u3000b" in on_terminal([*COMMAND, "solve", "--csv", path])


@posix_only
@pytest.mark.parametrize(
    ("opening", "row"),
    [("id,n,apples,turns\n", "김,4,,\n"), ("", f"{{{CASE}}}\n"), ("[", f"{{{CASE}}},")],
)
def test_a_pipe_gets_each_answer_as_it_comes(opening, row):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*COMMAND, "solve"], bufsize=0, **pipes) as process:
        for text in opening + row, row, row:
            process.stdin.write(text.encode())
            assert process.stdout.readline() == b"4\n"


def test_csv_and_json_need_no_pyarrow(save):
    paths = [str(ROOT / "examples/cases.csv"), str(save(f'{{{CASE}, "id": "a"}}', "t.json"))]
    code = f"""
        import sys
        sys.modules["pyarrow"] = None
        print([sd.evaluate(path).to_pandas()["id"][0] for path in {paths}])
    """
    assert python(code) == "['001', 'a']"


@linux_only
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("apples = np.full((1, 10**7 + 1, 2), 2)", "apples[10000000]: over the limit"),
        ("apples[0, 9_999_990] = 77", "apples[9999990]: (77, 77) is off the board"),
        ("turns[0, 5000, 0] = 5000", "turns[5000]: second 5000 already has a turn"),
    ],
)
@pytest.mark.parametrize("layout", ["padded", "arrow"])
def test_a_huge_bad_row_is_refused_without_becoming_objects(layout, change, message):
    code = f"""
        import numpy as np, pyarrow as pa
        apples, turns = np.full((1, 10**7, 2), 2), np.ones((1, 10**4, 2), int)
        turns[0, :, 0] = range(1, 10**4 + 1)
        {change}
        table = {{"n": np.array([9]), "apples": apples, "turns": turns}}
        if {layout == "arrow"}:
            cells = pa.FixedSizeListArray.from_arrays(apples.ravel(), 2)
            listed = [[{{"time": second, "turn": "D"}} for second in turns[0, :, 0]]]
            cells = pa.ListArray.from_arrays([0, len(cells)], cells)
            table = pa.table([[9], cells, listed], list(table))
        before = peak_megabytes()
        print(sd.evaluate(table, errors="collect").errors[0], peak_megabytes() - before < 500)
    """
    assert message in (printed := python(code))
    assert printed.endswith("True")
