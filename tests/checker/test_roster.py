"""A roster: how it is read, and the sheet that goes back into the gradebook."""

import csv
import pickle

import pytest
from helpers import command, need_module, right

from snake_dummy import grade

pytestmark = pytest.mark.filterwarnings("ignore:solutions not run")

QUICK = {"count": 3, "timeout": 30, "explain": False}
ROWS = [
    ["Name", "ID", "Section"],
    ["Lee, Ann", "42", "A"],
    ["김민수", "007", "A"],
    ["Oh", "9", "A"],
]
CLEAN = "".join(f'"{name}",{key},{section}\n' for name, key, section in ROWS)


@pytest.fixture
def folder(save, tmp_path):
    save(right(), "class/A/hw_007김민수.py")
    save("print(9)", "class/A/9/old.py")
    save("n = input()\nprint(21)", "class/A/9/new.py")
    return tmp_path / "class"


def roster_of(text, tmp_path, encoding="utf-8"):
    (path := tmp_path / "people.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        ("Algorithms 2026,,\n\n" + CLEAN.replace("\n", "\r\n\r\n"), "utf-8"),
        ("Course:,Algorithms,Fall\n" + CLEAN, "utf-8"),
        (CLEAN.replace("Section\n", "Section\n    Points Possible,,10\n"), "utf-8"),
        ("".join(";".join(row) + ";;\n" for row in ROWS), "utf-8"),
        ("".join("\t".join(row) + "\n" for row in ROWS), "utf-16"),
    ],
)
def test_a_roster_as_people_save_it(text, encoding, folder, tmp_path):
    need_module("pandas")
    grades = grade(folder, roster=roster_of(text, tmp_path, encoding), **QUICK)
    students = pickle.loads(pickle.dumps(grades)).students()
    assert list(students)[:6] == [*ROWS[0], "student", "solutions", "solution"]
    assert students[ROWS[0]].to_numpy().tolist() == ROWS[1:]
    assert students[["student", "solutions", "verdict", "passed"]].to_numpy().tolist() == [
        ["42", 0, "missing", 0],
        ["007", 1, "AC", 3],
        ["9", 2, "WA", 1],
    ]
    assert str(grades).startswith("3 students on the roster, found by its column `ID`.")
    assert "1 of 2 students passed" in str(grades)


@pytest.mark.parametrize(
    "text", ["42\n007\n9\n", "Class list\n\nID\n42\n007\n9", "ID 2026\n42\n007\n9"]
)
def test_a_list_of_ids(text, folder, tmp_path):
    need_module("pandas")
    students = grade(folder, roster=roster_of(text, tmp_path), **QUICK).students()
    assert list(students.student) == ["42", "007", "9"]


@pytest.mark.parametrize("header", ["", "Name,Other\n"])
@pytest.mark.parametrize("other", ["2026{}", "s{}", "{}@school.example"])
def test_the_first_student_is_no_header_for_handing_in_nothing(header, other, save, tmp_path):
    need_module("pandas")
    for name in "kim", "lee":
        save("print(9)", f"class/{name}.py")
    rows = [f"{name},{other.format(at)}\n" for at, name in enumerate(["oh", "kim", "lee"])]
    roster = roster_of(header + "".join(rows), tmp_path)
    students = grade(tmp_path / "class", roster=roster, **QUICK).students()
    assert list(students.student) == ["oh", "kim", "lee"]


def test_a_first_student_with_an_odd_key_is_no_header(folder, tmp_path):
    need_module("pandas")
    roster = roster_of("ID,1,2\nX-12,5,5\n007,6,6\n9,7,7\n", tmp_path)
    students = grade(folder, roster=roster, **QUICK).students()
    assert list(students.ID) == ["X-12", "007", "9"]


def test_a_dataframe_and_files_that_name_nobody_or_several(folder, save):
    pd = need_module("pandas")
    save(right(), "class/42_and_9.py")
    roster = pd.DataFrame({"student": ["Points Possible", "Lee", "Oh"], "ID": [None, 42, 9]})
    students = grade(folder, roster=roster, **QUICK).students()
    assert list(students.student) == ["42", "9", "42_and_9.py", "A/hw_007김민수.py"]
    assert list(students["student (roster)"][:2]) == ["Lee", "Oh"]
    assert students.ID.to_csv(index=False, header=False).split()[:2] == ["42", "9"]
    assert list(students.note[2:]) == [
        "not run: its path names several on the roster: 42, 9",
        "not run: its path names nobody on the roster",
    ]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (CLEAN + "Oh,9,B\n", "utf-8", "'9' stands in 2 rows of the column 'ID'"),
        ("Name,ID\nLee,1234\n", "utf-8", "no value of any column stands in a file's path"),
        ("", "utf-8", "no value of any column"),
        (CLEAN, "cp949", r"people.csv:3: this is not UTF-8 text: name its encoding"),
        ('Name,ID\nKim,007\n"Lee,42\nOh,9\n', "utf-8", "row 3 has a quote that is not closed"),
    ],
)
def test_a_roster_is_refused_with_the_cause(text, encoding, cause, folder, tmp_path):
    with pytest.raises(ValueError, match=cause):
        grade(folder, roster=roster_of(text, tmp_path, encoding), **QUICK)


def test_from_the_command_to_a_sheet_in_korean(folder, save, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    save("", "class/A/42.py")
    save("", "class/.DS_Store")
    roster = roster_of(CLEAN, folder, "cp949")
    options = ["--roster", roster, "--encoding", "cp949", "--count", 3, "-t", 30, "--lang", "ko"]
    done = command("grade", folder, "-o", tmp_path / "out", *options)
    assert (done.returncode, "passed" in done.stderr, "건너뛰었습니다" in done.stderr) == (
        0,
        False,
        True,
    )
    with open(tmp_path / "out/students.csv", encoding="utf-8-sig") as sheet:
        rows = list(csv.reader(sheet))
    assert [row[:3] for row in rows] == ROWS
    assert [row[6] for row in rows] == ["verdict", "not run", "AC", "WA"]
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert all(
        said in page for said in ("김민수 (007)", "--count 3 --seed 0", "-t 30 --memory 1024")
    )
    assert page.count("채점함") == 3


def test_a_rosters_fractions_are_saved_whole_and_only_seconds_are_rounded(folder, tmp_path):
    pd = need_module("pandas")
    roster = pd.DataFrame({"ID": ["007", "9"], "Average": [2 / 3, 0.123456]})
    grade(folder, roster=roster, **QUICK).save(tmp_path / "out")
    students, runs = (
        pd.read_csv(tmp_path / "out" / name, dtype=str) for name in ("students.csv", "runs.csv")
    )
    assert list(students.Average) == [str(2 / 3), "0.123456"]
    assert runs.seconds.str.fullmatch(r"\d+\.\d{4}").all()
