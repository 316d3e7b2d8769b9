"""`evaluate(answers=)` and `solve --answers`."""

import json
import pickle
from decimal import Decimal
from random import Random

import numpy as np
import pytest
from helpers import command, need_module

from snake_dummy import Case, evaluate, generate, to_arrow, wrong_answers

pa, pq = need_module("pyarrow"), need_module("pyarrow.parquet")
pd, pl = need_module("pandas"), need_module("polars")

TABLE = "id,n,apples,turns,Given\na,6,,3 D,9\nb,6,,3 D,10\nc,6,,3 D,\nd,6,,3 D,about 9\n"
TEN = "turns-off-by-one, time-off-by-one, wall-off-by-one"


def scores(results):
    return [(row["correct"], row["could_be"]) for row in pa.table(results).to_pylist()]


def test_every_source_gives_the_names_of_the_keys_that_fit(tmp_path):
    rng, cases = Random(0), generate(5000, n=(3, 8), turn_count=(0, 9), apple_count=(0, 9))
    right, wrong = evaluate(cases).time.tolist(), wrong_answers(cases)
    given = [
        int(rng.choice([right, right, *wrong.values()][: rng.choice([2, 99])])[at])
        for at in range(5000)
    ]
    expected = []
    for at, number in enumerate(given):
        names = dict.fromkeys(key.split("/")[0] for key in wrong if wrong[key][at] == number)
        expected.append((True, "") if number == right[at] else (False, ", ".join(names)))
    table = to_arrow(cases).append_column("given", [given])
    pq.write_table(table, tmp_path / "t.parquet")
    pl.from_arrow(table).write_ndjson(tmp_path / "t.jsonl")
    pd.DataFrame({"input": map(str, cases), "given": given}).to_csv(tmp_path / "t.csv")
    frames = [table.to_pandas(), pl.from_arrow(table), table.to_pydict(), table.to_pylist()]
    for source in (
        table,
        table.to_reader(999),
        iter(table.to_pylist()),
        *frames,
        *tmp_path.iterdir(),
    ):
        assert scores(evaluate(source, answers="given")) == expected
    one_shot = ((n, iter(apples), iter(turns)) for n, apples, turns in cases)
    for source, answers in (
        (cases, np.array(given)),
        (one_shot, given),
        (tmp_path / "t.csv", table["given"]),
    ):
        assert scores(evaluate(source, answers=answers)) == expected


def test_an_answer_is_a_whole_number_or_text_that_is_just_one():
    right = [1, 1.0, " 1\n", "1.0", np.int8(1), Decimal(1), "\uff11"]
    other = [True, None, float("nan"), "", "1 1", "one", 1.5, [1], pd.NA, 2**64 + 1, -1, b"1"]
    results = evaluate([Case(1)] * len(right + other), answers=right + other)
    assert scores(results) == [(True, "")] * len(right) + [(False, "")] * len(other)
    assert evaluate([Case(1)]).correct is None
    for gaps in pd.array([1, None]), pl.Series([1, None]), np.ma.masked_equal([1, 7], 7):
        assert evaluate([Case(1), Case(7)], answers=gaps).correct.tolist() == [True, False]


def test_refused_and_rare_and_huge_cases():
    rows = {"n": ["0", "4.0", "20000", "20000"], "apples": [""] * 4, "turns": [""] * 4}
    results = evaluate(pa.table(rows), errors="collect", answers=[-1, 0, 20_000, 7])
    assert scores(results) == [
        (False, ""),
        (False, "stops-after-last-turn"),
        (True, ""),
        (False, None),
    ]


def test_slices_and_pickles_keep_the_scores_and_own_columns_are_renamed(save):
    path = save(TABLE.replace("id", "correct"), "t.csv")
    results = pickle.loads(pickle.dumps(evaluate(path, answers="given")))[:2]
    frame = results.to_pandas()
    assert (list(frame)[1], list(frame)[-3:]) == ("input_correct", ["correct", "could_be", "mark"])
    assert (frame.correct.tolist(), frame.could_be.tolist()) == ([True, False], ["", TEN])
    assert repr(results).startswith("<Results of 2 cases: 1 correct, 0 unreadable;")
    assert f"<td>10</td><td>wrong</td><td>{TEN}</td>" in results._repr_html_()
    results = pickle.loads(pickle.dumps(evaluate([Case(4)] * 3, answers=[4, "<i>", None])))[1:]
    assert ("0 correct, 2 unreadable" in repr(results), "diagnose" in repr(results)) == (True, True)
    assert "<td>&lt;i&gt;</td><td>unreadable</td>" in results._repr_html_()
    with pytest.raises(TypeError, match=r"results\.to_pandas\(\)\[mask\]"):
        results[~results.correct]
    assert list(evaluate(path).to_pandas())[1] == "correct"


def test_what_is_missing_is_named(save):
    lines = save('{"n": 4, "apples": [], "turns": [], "reply": 4}', "t.jsonl")
    sources = [save(TABLE, "t.csv"), lines, save("4 0 0", "t.in"), [Case(4)], to_arrow([Case(4)])]
    for source in *sources, pd.DataFrame({"input": ["4 0 0"]}), [{"input": "4 0 0"}]:
        with pytest.raises(ValueError, match="has no column 'guess'"):
            evaluate(source, answers="guess")
    for source in sources[1], [Case(4)], iter([Case(4)]):
        with pytest.raises(ValueError, match="2 answers for 1 cases"):
            evaluate(source, answers=[4, 4])
    with pytest.raises(TypeError, match="a column's name or a sequence"):
        evaluate([Case(4)], answers=4)
    done = command("solve", lines, "--answers", "guess")
    assert (done.returncode, done.stdout) == (2, "")


def test_the_command_prints_the_wrong_rows_and_a_summary(save, tmp_path):
    save(TABLE, "t.csv")
    done = command("solve", "t.csv", "--answers", "given", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.splitlines()[:5] == [
        f"t.csv:3: given 10, but the answer is 9; could be {TEN}",
        "t.csv:4: given nothing, but the answer is 9",
        't.csv:5: given "about 9", but the answer is 9',
        "1 of 4 correct (25%), 1 wrong, 2 unreadable",
        "No known mistake is followed often enough to be named.",
    ]
    sheet = command("solve", "--csv", "--answers", "given", stdin=TABLE).stdout.splitlines()
    assert sheet[0].endswith("error,correct,could_be,mark")
    assert sheet[1].endswith('True,"","correct"')
    done = command("solve", "--json", "--keep-going", "--answers", "given", stdin=TABLE + "e,0,,,1")
    rows = list(map(json.loads, done.stdout.splitlines()))
    assert [(row["correct"], row["could_be"]) for row in rows] == [
        (True, ""),
        (False, TEN),
        *[(False, "")] * 3,
    ]
    assert done.returncode == 2


def test_answers_in_files_beside_the_cases(save, tmp_path):
    for name, text in {
        "1.in": "4 0 0",
        "1.out": "4\r\n",
        "2.in": "5 0 0\n6 0 0",
        "2.out": "5\n6",
    }.items():
        save(text, name)

    def solve():
        return command("solve", tmp_path, "--answers", ".out")

    assert (solve().returncode, solve().stdout) == (0, "3 of 3 correct (100%)\n")
    assert evaluate(tmp_path, answers=".out").correct.tolist() == [True] * 3
    assert evaluate(save("input,.out\n4 0 0,4", ".t.csv"), answers=".out").correct.all()
    save("4\n4\n", "1.out")
    assert (solve().returncode, 'given "4\\n4"' in solve().stdout) == (1, True)
    save("5", "2.out")
    assert (solve().returncode, "1 lines in" in solve().stderr) == (2, True)
    (tmp_path / "2.out").unlink()
    assert (solve().returncode, "2.out: No such file" in solve().stderr) == (2, True)


def test_each_row_has_its_mark_in_every_form(save):
    path = save(TABLE + "e,0,,,1", "t.csv")
    marks = ["correct", "wrong", "unreadable", "unreadable", "refused"]
    results = evaluate(path, answers="given", errors="collect")
    assert results.to_pandas().mark.tolist() == marks
    assert need_module("pyarrow").table(results)["mark"].to_pylist() == marks
    printed = command("solve", path, "--json", "--keep-going", "--answers", "given").stdout
    assert [json.loads(line)["mark"] for line in printed.splitlines()] == marks
