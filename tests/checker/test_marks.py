"""Marks by subtask, and which of a student's solutions counts."""

import pytest
from helpers import need_module, right

from snake_dummy import Source, grade, suite
from snake_dummy._check.cases.subtasks import by_subtask

need_module("pandas")
PROMPTS = {"print(t)": "print('Answer:', t)"}
LEAVES_APPLES = {"apple[r][c] = False": "pass"}
ALL = "walls, turns, body, corners, limits"


def test_the_suite_has_cases_of_every_subtask():
    sizes = {name: len(cases) for name, cases in by_subtask(suite(200)).items()}
    assert sizes == {"walls": 3, "turns": 27, "body": 35, "corners": 87, "limits": 48}


@pytest.mark.slow
@pytest.mark.parametrize("explain", [True, False])
def test_subtasks_measure_the_logic(explain):
    solutions = {
        "right": (right(), ALL),
        "prompts": (right("py", PROMPTS), ALL),
        "reads a file": ("import sys; sys.stdin = open('in.txt')\n" + right(), ALL),
        "pasted": (right("py", {"print(t)": "print(\u00a0t)"}), ALL),
        "leaves apples": (right("py", LEAVES_APPLES), "walls, turns, body"),
        "both": (right("py", LEAVES_APPLES | PROMPTS), "walls, turns, body"),
        "swaps turns": (right("py", {'"D"': '"L"'}), "walls"),
        "one answer": ("print(9)", ""),
        "broken": ("(", ""),
    }
    sources = {name: Source(text) for name, (text, _) in solutions.items()}
    sheet = grade(sources, timeout=30, explain=explain).to_pandas()
    assert list(sheet.subtasks) == [passed for _, passed in solutions.values()]
    assert list(sheet.score) == [5, 5, 5, 5, 3, 3, 1, 0, 0]


@pytest.mark.slow
def test_time_outs_in_one_subtask_cost_no_other():
    slow = right("py", {"print(t)": "while n > 50: pass\nprint(t)"})
    cases = sorted(suite(80), key=lambda case: -case.n)
    (row,) = grade([Source(slow)], cases=cases, timeout=1, explain=False).to_pandas().itertuples()
    assert (row.verdict, row.skipped, row.subtasks) == ("TLE", 77, "walls, turns, body, corners")


def test_a_subtask_with_no_case_counts_for_nothing():
    grades = grade([Source(right())], cases=[(5, [], [(9, "D")])], timeout=30)
    assert grades.to_pandas()[["subtasks", "score"]].to_numpy().tolist() == [["walls", 1]]


def test_several_solutions_get_no_mark_unless_one_is_picked(save, tmp_path):
    save("n = input()\nfor _ in n: pass\nprint(9)", "class/lee/skeleton.py")
    save(right("py", PROMPTS), "class/lee/snake.py")
    save(right(), "class/oh/main.py")
    options = {"count": 5, "timeout": 30, "explain": False}
    grades = grade(tmp_path / "class", **options)
    lee = grades.students().iloc[0]
    assert (lee.verdict, lee.solutions, len(grades.to_pandas())) == ("several", 2, 3)
    assert lee[["solution", "passed", "score"]].isna().all()
    assert ("--pick best" in str(grades), "--sections" in str(grades)) == (True, False)
    with pytest.raises(KeyError, match=r"'lee/snake\.py', 'lee/skeleton\.py'"):
        grades["lee"]
    picked = grade(tmp_path / "class", pick="best", **options)
    assert picked["lee"] is picked["lee/snake.py"]
    with pytest.raises(ValueError, match="pick"):
        grade(tmp_path / "class", pick="last")


def test_sections_are_told_and_not_guessed(save, tmp_path):
    for path in "A/1", "A/2", "B/1", "B/2":
        save("print(9)", f"class/{path}/main.py")
    grades = grade(tmp_path / "class", count=1, timeout=30)
    assert (list(grades.students().verdict), "--sections" in str(grades)) == (["several"] * 2, True)
    told = grade(tmp_path / "class", count=1, timeout=30, sections=True)
    assert list(told.students().student) == ["A/1", "A/2", "B/1", "B/2"]


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        ("A/1/main A/2/main A/3/old A/3/new", "A/1 A/2 A/3"),
        ("all/A/1/main all/A/2/main", "A/1 A/2"),
        ("all/A/1 all/A/2 all/B/1", "A/1 A/2 B/1"),
    ],
)
def test_a_lone_folder_is_a_section_or_a_wrapper_of_sections(paths, students, save, tmp_path):
    for path in paths.split():
        save("print(9)", f"class/{path}.py")
    grades = grade(tmp_path / "class", count=1, timeout=30, sections=True, explain=False)
    assert [*grades.students().student] == students.split()
