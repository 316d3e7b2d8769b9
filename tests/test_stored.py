"""Pickles and files. What any release stored must open in every later one.

Run this file to store today's forms in stored/VERSION. Never change a file that is there.
"""

import contextlib
import copy
import csv
import functools
import io
import json
import pickle
import pickletools
import re
import struct
import warnings

import every_finding
import pytest
from helpers import ROOT, need_module, right, said
from oracle import SAMPLES

import snake_dummy
from snake_dummy import (
    Case,
    CaseError,
    Game,
    Games,
    Source,
    check,
    diagnose,
    evaluate,
    grade,
    read_cases,
    simulate,
    trace,
)
from snake_dummy._check.report.findings.finding import BY_KIND

STORED = ROOT / "tests" / "stored"
FINDINGS = sorted(STORED.glob("*/findings*.pickle"))
CASES = [Case(*sample) for sample in SAMPLES]


def steered(seconds):
    game = Game(*SAMPLES[0])
    game.advance(4)
    game.step("L")
    game.advance(seconds)
    return game


def from_a_file():
    with contextlib.chdir(ROOT / "tests/inputs/tables"):
        return evaluate("from-pandas.csv")


def stepped_together():
    games = Games([CASES[0], (2, [], []), (100, [], [])])
    for turn in 0, 0, 0, 1, -1:
        games.step([turn] * 3)
    return games


@functools.cache
def graded():
    edits = {"apple[r][c] = False": "pass", "print(t)": "print('t', t)"}
    solutions = {"뱀": Source(right("py", edits)), 7: Source("(")}
    return grade(solutions, count=15, timeout=30, lang="ko")


@functools.cache
def a_class():
    with warnings.catch_warnings(action="ignore"):  # of the student who handed in no solution
        return grade(ROOT / "examples/class", count=2, timeout=30, explain=False)


@functools.cache
def by_a_roster():
    with warnings.catch_warnings(action="ignore"), contextlib.chdir(ROOT / "examples"):
        return grade("class", roster="roster.csv", count=15, timeout=30)


def made():
    return {
        "case": CASES[0],
        "outcome": CASES[2].outcome(),
        "game": steered(0),
        "crashed game": steered(99),
        "results": evaluate([CASES[0], (0, [], []), CASES[2]], errors="collect"),
        "report": check(lambda *case: simulate(*case) + 1),
        "passed report": check(simulate, count=3),
        "error": CaseError("n: 0"),
        "source": Source("```c++\nint x;\n```"),
        "trace": trace(CASES[0]),
        "replay": CASES[2].replay(),
        "grades": graded(),
        "games": stepped_together(),
        "file results": from_a_file(),
        "scored results": evaluate(CASES, answers=[9, 22, "x"]),
        "live replay": steered(0).replay(),
        "class": a_class(),
        "marks": by_a_roster(),
        "diagnosis": diagnose(
            [*(Case(n, [], [(3, "L")]) for n in range(9, 69)), *[None] * 20],
            [*range(9, 69), *[0] * 20],
        ),
    }


def assert_whole(stored):
    assert tuple(stored["case"]) == (6, tuple(SAMPLES[0][1]), tuple(SAMPLES[0][2]))
    assert stored["outcome"] == CASES[2].outcome()
    game = stored["game"]
    assert (game.time, game.body, game.direction) == (5, [(2, 5), (2, 4)], "right")
    assert game.copy().run() == stored["crashed game"].outcome
    assert stored["crashed game"].time == 7
    game.reset()
    assert game.run().time == 9
    results = stored["results"]
    assert list(results) == [CASES[0].outcome(), None, CASES[2].outcome()]
    assert results.cause.tolist() == ["wall", "", "body"]
    assert "board size" in results.errors[1]
    report = stored["report"]
    assert (report.verdict, report.cases_run, report.mistake) == ("WA", 1, "time-off-by-one")
    assert int(report.actual) - 1 == report.expected == report.case.outcome().time
    assert "first move is second 1" in " ".join(str(report).split())
    assert stored["passed report"].passed
    assert (type(stored["error"]), str(stored["error"])) == (CaseError, "n: 0")
    assert (report.mistakes, report.second, report.warnings) == (("time-off-by-one",), None, ())
    assert "first move is second 1" in report.to_html()
    if "grades" not in stored:  # 0.1.0 had none of the rest
        return
    assert stored["source"] == Source("int x;\n", "cpp")
    assert stored["trace"].event.tolist() == [""] * 5 + ["apple", "", "", "", "wall"]
    assert stored["trace"].row.tolist() == [1, 1, 1, 1, 2, 3, 4, 5, 6, 7]
    assert stored["replay"].to_html() == CASES[2].replay().to_html()
    grades = stored["grades"]
    assert (list(grades), len(grades.cases), grades[7].verdict) == (["뱀", 7], 15, "CE")
    assert (grades["뱀"].mistakes, grades["뱀"].second) == (
        ("extra-output", "apple-not-removed"),
        5,
    )
    assert "`body`" in str(grades["뱀"])
    assert json.dumps("내 풀이의 게임")[:-1] in grades["뱀"].to_html()
    assert "0/15" in str(grades)
    if "games" not in stored:  # nor 0.2.0 these
        return
    games = copy.copy(stored["games"])
    assert (games.time.tolist(), games.col.tolist()) == ([5, 2, 5], [5, 2, 5])
    assert games[2].to_case().turns == ((3, "D"), (4, "L"))
    games.reset()
    assert [game.run().time for game in games] == [9, 2, 100]
    assert "from-pandas.csv:2" in stored["file results"]._repr_html_()
    if "class" not in stored:  # nor 0.3.0 these
        return
    assert stored["scored results"].correct.tolist() == [True, False, False]
    assert "alive at second 5" in repr(stored["live replay"])
    assert "park/report.txt" in stored["class"]._files_to_save()["index.html"]
    verdicts = [report.verdict for report in stored["class"].values()]
    assert (verdicts, "park" in stored["class"]._files_to_save()["students.csv"]) == (
        ["AC", "AC", "not run"],
        True,
    )
    assert "kim/main.py" in repr(stored["class"]["kim/main.py"])
    assert "3 cases: 1 correct" in repr(stored["scored results"])
    if "diagnosis" not in stored:  # nor 0.4.0 these
        return
    assert "1 unreadable" in repr(stored["scored results"])
    assert (stored["diagnosis"].mistakes, stored["diagnosis"].refused) == (
        {"never-turns": (60, 60)},
        20,
    )
    if "marks" not in stored:  # nor 0.5.0 these
        return
    marks = stored["marks"]
    assert "+        apple[r][c] = False" in marks["lee"].fix
    sheet = csv.DictReader(io.StringIO(marks._files_to_save()["students.csv"]))
    assert [(row["student"], row["verdict"], row["score"]) for row in sheet] == [
        ("kim", "AC", "4"),
        ("lee", "WA", "3"),
        ("oh", "missing", "0"),
        ("park", "not run", ""),
    ]


class PublicNamesOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert module == "snake_dummy"
        assert name in snake_dummy.__all__
        return super().find_class(module, name)


@pytest.mark.parametrize("protocol", range(3, pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_round_trip_with_public_names_only(protocol):
    assert_whole(PublicNamesOnly(io.BytesIO(pickle.dumps(made(), protocol))).load())


def test_the_packed_form_of_a_case_never_changes_and_is_checked():
    case = Case(10**9, [(3, 4), (1, 10**9)], [(3, "D"), (10**18, "L")])
    packed = b"\0case\0v1" + struct.pack("<6I2Q", 10**9, 2, 3, 4, 1, 10**9, 7, 2 * 10**18)
    assert case.__reduce__() == (Case, (packed,))
    assert tuple(Case(packed)) == tuple(case)
    for damaged in packed[:-1], packed[:24], packed[:8], packed + bytes(8):
        with pytest.raises(CaseError):
            Case(damaged)


def test_copies_and_the_oldest_protocol():
    assert_whole(pickle.loads(pickle.dumps(made(), 0)))
    assert_whole(copy.deepcopy(made()))
    assert_whole({name: copy.copy(value) for name, value in made().items()})


@pytest.mark.parametrize("release", sorted(STORED.glob("[0-9]*")), ids=lambda path: path.name)
def test_what_a_release_stored_still_opens(release):
    assert_whole(pickle.loads((release / "objects.pickle").read_bytes()))
    for name in "cases.in", "cases.json", "cases.jsonl":
        assert list(read_cases(release / name)) == CASES
    need_module("pandas")
    frame = pickle.loads((release / "indexed.pickle").read_bytes()).to_pandas()
    assert frame.time.to_dict() == {"a": 9, "b": 21, "c": 13}


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_kind_of_finding_still_opens_and_prints(path):
    reports = pickle.loads(path.read_bytes())
    for report in reports.values():
        again = pickle.loads(pickle.dumps(report))
        assert (str(again), again.to_html()) == (str(report), report.to_html())
    for name in every_finding.WORDS.keys() & reports.keys():
        assert every_finding.WORDS[name] in said(reports[name]), name


def test_every_kind_of_finding_has_been_stored():
    held = {value for path in FINDINGS for _, value, _ in pickletools.genops(path.read_bytes())}
    assert set(BY_KIND) - held == set()


def test_a_replay_pickled_by_the_first_release_still_opens():
    replay = pickle.loads((STORED / "0.1.0" / "replay.pickle").read_bytes())
    assert repr(replay) == repr(CASES[2].replay())


class WithoutFolders(pickle._Pickler):
    """A traceback names the folders of whoever stores it, which do not belong in the repository."""

    def save(self, value, *options):
        if isinstance(value, str):
            value = re.sub(r'(?<=File ")[^"\n]*[/\\]', "", value)
        super().save(value, *options)


def store(value, path):
    with open(path, "wb") as file:
        WithoutFolders(file, 4).dump(value)


if __name__ == "__main__":
    import pandas as pd

    folder = STORED / snake_dummy.__version__
    folder.mkdir(parents=True)
    store(made(), folder / "objects.pickle")
    store(every_finding.reports(), folder / "findings.pickle")
    indexed = evaluate(pd.Series(list(map(str, CASES)), list("abc")))
    store(indexed, folder / "indexed.pickle")
    (folder / "cases.in").write_text("".join(f"{case}\n" for case in CASES))
    (folder / "cases.json").write_text(json.dumps([case.to_dict() for case in CASES]))
    (folder / "cases.jsonl").write_text("".join(f"{json.dumps(c.to_dict())}\n" for c in CASES))
