"""A roster: how it is read, and the sheet that goes back into the gradebook."""

import csv
import os
import pickle

import openpyxl
import pytest
from helpers import command, linux_only, need_module, right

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
    save(right(), "class/A/007/main.py")
    save("n = input()\nprint(21)", "class/A/9/new.py")
    return tmp_path / "class"


@pytest.fixture
def students(save, tmp_path):
    """The sheet of students for a roster's text. A file's name says whether it is right."""
    need_module("pandas")

    def students(text, paths, **options):
        for path in paths:
            save("print(9)" if "wrong" in path else right(), f"handed/{path}")
        roster = roster_of(text, tmp_path)
        return grade(tmp_path / "handed", roster=roster, **QUICK | options).students()

    return students


def roster_of(text, tmp_path, encoding="utf-8"):
    (path := tmp_path / "people.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("key", [None, "id"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "cp949"),
        ("Algorithms 2026,,\n\n" + CLEAN.replace("\n", "\r\n\r\n"), "utf-8"),
        ("Course:,Algorithms,9\n" + CLEAN, "utf-8"),
        (CLEAN.replace("Section\n", "Section\n,,Muted\n    Points Possible,,10\n"), "utf-8"),
        ("".join(";".join(row) + ";;\n" for row in ROWS), "utf-8"),
        ("".join("\t".join(row) + "\n" for row in ROWS), "utf-16"),
    ],
)
def test_a_roster_as_people_save_it(text, encoding, key, folder, tmp_path):
    need_module("pandas")
    told = {"key": key, "encoding": "cp949" if encoding == "cp949" else None}
    grades = grade(folder, roster=roster_of(text, tmp_path, encoding), **told, **QUICK)
    students = pickle.loads(pickle.dumps(grades)).students()
    assert list(students)[:6] == [*ROWS[0], "student", "solutions", "solution"]
    assert students[ROWS[0]].to_numpy().tolist() == ROWS[1:]
    assert students[["student", "solutions", "verdict", "passed"]].to_numpy().tolist() == [
        ["42", 0, "missing", 0],
        ["007", 1, "AC", 3],
        ["9", 1, "WA", 1],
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


@pytest.mark.parametrize("header", ["", "Name,Other\n", "Wer,Was\n"])
@pytest.mark.parametrize("other", ["2026{}", "s{}", "{}@school.example"])
def test_the_first_student_is_no_header_for_handing_in_nothing(header, other, students):
    rows = [f"{name},{other.format(at)}\n" for at, name in enumerate(["oh", "kim", "lee"])]
    sheet = students(header + "".join(rows), ["kim.py", "lee.py"])
    assert list(sheet.student) == ["oh", "kim", "lee"]


def test_one_column_of_plain_words_needs_its_heading_named_or_a_student_first(students):
    with pytest.raises(ValueError, match="'oh', could be a heading or a student"):
        students("oh\nkim\nlee", ["kim.py", "lee.py"])
    assert list(students("User\nkim\nlee", [], key="User").student) == ["kim", "lee"]
    assert list(students("kim\noh\nlee", []).verdict) == ["AC", "missing", "AC"]


def test_every_row_below_the_header_is_a_student_and_a_title_is_none(students):
    text = "HW3,\nWer,Konto\nDi Oh,\nAnn Kim,kim\nEd Wu,\n"
    with pytest.raises(ValueError, match="--key: 'Konto' would find 1 of 3 students"):
        students(text, ["HW3_kim.py", "HW3_stranger.py"])
    sheet = students(text, [], key="konto")
    assert list(sheet.student) == ["Di Oh", "kim", "Ed Wu", "HW3_stranger.py"]
    assert list(sheet.verdict) == ["missing", "AC", "missing", "not run"]


def test_a_first_student_with_an_odd_key_is_no_header(folder, tmp_path):
    need_module("pandas")
    roster = roster_of("Nr,1,2\nX-12,5,5\n007,6,6\n9,7,7\n", tmp_path)
    students = grade(folder, roster=roster, **QUICK).students()
    assert list(students.Nr) == ["X-12", "007", "9"]


def test_a_dataframe_and_files_that_name_nobody_or_several(folder, save):
    pd = need_module("pandas")
    save(right(), "class/42_and_9.py")
    roster = pd.DataFrame({"student": ["Points Possible", "Lee", "Oh"], "ID": [None, 42, 9]})
    students = grade(folder, roster=roster, key="ID", **QUICK).students()
    assert list(students.student) == ["42", "9", "42_and_9.py", "A/007/main.py"]
    assert list(students["student (roster)"][:2]) == ["Lee", "Oh"]
    assert students.ID.to_csv(index=False, header=False).split()[:2] == ["42", "9"]
    assert list(students.note[2:]) == [
        "not run: its path names several on the roster: Lee (42), Oh (9)",
        "not run: its path names nobody on the roster",
    ]


def test_a_key_that_repeats_or_a_name_with_two_ids_costs_only_those_rows(students):
    names = ["Ann Lee_11", "Ann Lee_12", "Bo Kim_13", "Cy Oh_14"]
    paths = [f"{name}_assignsubmission_file/a.py" for name in names]
    sheet = students("Name,Group\nAnn Lee,A\nBo Kim,A\nBo Kim,B\nCy Oh,B\n", paths)[:4]
    assert list(sheet.solutions) == [0, 0, 0, 1]
    assert sheet.note.str.contains("may be this student's or another's").tolist() == [1, 1, 1, 0]
    assert sheet.score.isna().tolist() == [True, True, True, False]


def test_columns_that_disagree_are_both_offered(students):
    text = "No,First name,Last name\n1,Ana,Ruiz\n2,Sean,O'Brien\n"
    paths = [
        "Ana Ruiz_2_assignsubmission_file/a.py",
        "Sean OBrien_1_assignsubmission_file/wrong.py",
    ]
    offers = r"disagree .*: \['First name', 'Last name'\] would find 2 of 2 students; 'No' would"
    with pytest.raises(ValueError, match=offers):
        students(text, paths)
    assert list(students(text, [], key=["First name", "Last name"]).verdict) == ["AC", "WA"]


def test_a_platforms_date_and_file_id_name_nobody_and_canvas_says_who_is_late(students):
    paths = ["cole_2_31_wrong.py", "ruiz_LATE_3_32_main-2.py", "95-31 - Al Ito - May 4, 2027/4.py"]
    sheet = students("ID\n2\n3\n4\n31\n", paths, key="ID")[:4]
    assert list(sheet.verdict) == ["WA", "AC", "missing", "missing"]
    assert sheet.late.astype(str).tolist()[:2] == ["False", "True"]


def test_sections_that_number_their_students_alike(students):
    text = "Section,No\nA,1\nA,2\nB,1\nB,2\n"
    paths = ["A/1/a.py", "A/2/wrong.py", "B/1/wrong.py", "B/2/a.py"]
    assert list(students(text, paths, sections=True).verdict) == ["AC", "WA", "WA", "AC"]
    assert list(students(text, [], sections=True, key="No").solutions[:4]) == [0] * 4


@pytest.mark.parametrize("key", [None, "User"])
def test_a_late_student_alone_is_no_class(key, students):
    sheet = students("User,Group\nkim,A\nlee,A\n", ["late/kim/old.py", "late/kim/new.py"], key=key)
    assert list(sheet.verdict) == ["several", "missing"]


@pytest.mark.parametrize(
    ("text", "encoding", "key", "cause"),
    [
        ("Name,ID\nLee,1234\n", "utf-8", None, "no column equals .* Is it this class's roster"),
        (CLEAN, "utf-8", "Name", "no value of 'Name' stands .* 'ID' would find 2 of 3"),
        (CLEAN, "utf-8", "Login", "no column 'Login' to be the key. It has 'Name', 'ID'"),
        ("", "utf-8", None, "no student on this roster"),
        (CLEAN, "cp949", None, r"people.csv: line 3: this is not UTF-8 text: name its encoding"),
        ('Name,ID\nKim,007\n"Lee,42\nOh,9\n', "utf-8", None, "line 3: .* a quote is never closed"),
    ],
)
def test_a_roster_is_refused_with_the_cause(text, encoding, key, cause, folder, tmp_path):
    with pytest.raises(ValueError, match=cause):
        grade(folder, roster=roster_of(text, tmp_path, encoding), key=key, **QUICK)


def test_a_workbook_gives_the_students_of_each_sheet_with_the_header(folder, tmp_path):
    need_module("pandas")
    book = openpyxl.Workbook()
    for rows in [["Algorithms"]], [["Section A"], *ROWS[:3]], [ROWS[0][::-1], ["A", 9, "Oh"]]:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "people.xlsx")
    ours, plain = (
        grade(folder, roster=roster, **QUICK).students()
        for roster in (path, roster_of(CLEAN, tmp_path))
    )
    columns = ["Name", "ID", "Section", "verdict"]
    assert ours[columns].to_numpy().tolist() == plain[columns].to_numpy().tolist()
    assert ours["verdict"].tolist() == ["missing", "AC", "WA"]


@linux_only
def test_a_roster_that_can_be_read_only_once_loses_no_row(folder):
    need_module("pandas")
    reading, writing = os.pipe()
    with open(reading, "rb"):
        with open(writing, "wb") as pipe:
            pipe.write(CLEAN.encode())
        students = grade(folder, roster=f"/dev/fd/{reading}", **QUICK).students()
    assert students["verdict"].tolist() == ["missing", "AC", "WA"]


def test_from_the_command_to_a_sheet_in_korean(folder, save, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    save("", "class/A/hw_42이앤.py")
    save("", "class/.DS_Store")
    save("print(0)", "class/A/9/old.py")
    roster = roster_of(CLEAN, folder, "cp949")
    options = ["--roster", roster, "--encoding", "cp949", "--count", 3, "-t", 30, "--lang", "ko"]
    options += ["--key", "ID", "--pick", "best"]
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


def test_the_rosters_cells_come_back_as_they_were(folder, save, tmp_path):
    save("n = 1\nif n\n", "class/A/42.py")
    head = 'Student,Snake (5501),"Due; at",ID'
    text = f"{head}\nمی\u200cخو,-,=1+1,42\nKim,,a\tb,007\n"
    grade(folder, roster=roster_of(text, tmp_path), **QUICK).save(tmp_path / "out")
    saved = (tmp_path / "out/students.csv").read_text(encoding="utf-8")
    assert saved.startswith(f"\ufeff{head},student,")
    first, second, _ = csv.DictReader(saved[1:].splitlines())
    assert [*first.values()][:4] == ["می\u200cخو", "-", "'=1+1", "42"]
    assert (first["verdict"], first["line"], second["Due; at"]) == ("CE", "2", "a\tb")


def test_a_rosters_fractions_are_saved_whole_and_only_seconds_are_rounded(folder, tmp_path):
    pd = need_module("pandas")
    roster = pd.DataFrame({"ID": ["007", "9"], "Average": [2 / 3, 0.123456]})
    grade(folder, roster=roster, **QUICK).save(tmp_path / "out")
    students, runs = (
        pd.read_csv(tmp_path / "out" / name, dtype=str) for name in ("students.csv", "runs.csv")
    )
    assert list(students.Average) == [str(2 / 3), "0.123456"]
    assert runs.seconds.str.fullmatch(r"\d+\.\d{4}").all()


def test_a_report_is_reached_by_a_whole_name_or_a_key(folder, tmp_path):
    text = "Last name,First name,ID\nKim,Min,007\nKim,Min,8\nOh,Di,9\nWu,Ed,10\n"
    grades = grade(folder, roster=roster_of(text, tmp_path), **QUICK)
    assert grades["Di Oh"] is grades["9"] is grades[9] is grades["A/9/new.py"]
    assert grades["Min Kim (007)"].passed
    assert "grades[&#39;Di Oh&#39;]" in grades._repr_html_()
    for name, why in ("Min Kim", r"'Min Kim \(8\)'"), ("Ed Wu", "no solution"), ("Oh", "'Di Oh'"):
        with pytest.raises(KeyError, match=why):
            grades[name]
