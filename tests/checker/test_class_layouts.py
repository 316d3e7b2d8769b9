"""The three rules of a class, on random students in random layouts, with clutter and damage."""

import io
import re
import struct
import zipfile
import zlib
from contextlib import ExitStack
from html import unescape
from pathlib import Path
from random import Random

import pytest
from helpers import need_module, posix_only, right

from snake_dummy import grade
from snake_dummy._check.grading.submissions import ClassOptions, class_options, named
from snake_dummy._check.languages.building import CannotRun

NAMES = ["ahn", "bae", "김민수", "이영희", "20231234", "007"]
NAMES += ["sol", "bin", "test", "final", "snake", "data", "list", "lab"]  # people too
RIGHT = right()
WITH_A_HELPER = f"from logic import WHOSE\n{RIGHT}"
REPOSITORY = {
    "setup.py": "from setuptools import setup\nsetup()",
    "test_main.py": "def test_it():\n    assert True",
    "__init__.py": "",
    "README.md": "# Snake",
    ".git/HEAD": "ref: main",
    "venv/pyvenv.cfg": "home = /usr",
    "venv/bin/activate_this.py": "import os",
}
CLUTTER = {"README.txt": "Hello", "roster.csv": "name", "desktop.ini": "", ".DS_Store": ""}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def with_field(data, offset, value):
    """A zip of one file, with two bytes of that file's entry in the directory replaced."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + struct.pack("<H", value) + data[at + 2 :]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"main.py": RIGHT})


ONE = zipped({"main.py": RIGHT})
# What a student may hand in, each with words of the reason why it is not run.
UNUSABLE = [
    ({"report.pdf": "%PDF"}, "no solution found, only"),
    ({"hw.7z": "7z"}, "only a zip can be opened"),
    ({"hw.tar.gz": "gz"}, "only a zip can be opened"),
    ({"hw.zip": ONE[:40]}, "cannot be read as a zip"),
    ({"hw.zip": ONE.replace(b"deque", b"DEQUE")}, "damaged"),
    ({"hw.zip": with_field(ONE, 8, 1)}, "password"),
    ({"hw.zip": with_field(ONE, 10, 9)}, "compression cannot be read"),
    ({"hw.zip": with_field(ONE, 10, 14)}, "damaged"),
    ({"hw.zip": nested(3)}, "three zips deep"),
]


def work_of(name, dice, layout):
    """Its files, and the reason to expect if it has no solution."""
    if dice.random() < 0.4:
        return dice.choice(UNUSABLE)
    files = {"main.py": f"# of {name}\n{RIGHT}"}
    if layout not in ("loose", "course") and dice.random() < 0.5:
        files = {"main.py": f"# of {name}\n{WITH_A_HELPER}", "logic.py": f"WHOSE = 1  # of {name}"}
    if layout not in ("loose", "course") and dice.random() < 0.3:
        files["report.pdf"] = "%PDF"
    if layout in ("folders", "zips") and dice.random() < 0.5:
        within = dice.choice(["", "src/"])
        files = {within + own: text for own, text in files.items()} | REPOSITORY
    return files, None


def laid_out(name, number, files, layout):
    if layout == "zips" and not any(own.endswith(".zip") for own in files):
        return {f"{name}.zip": zipped(files)}
    pattern = {
        "loose": "{name}_{own}",
        "course": "CS101_2_2026{number}_{name}_{own}",
        "blackboard": "HW_{name}_attempt_2026-10-05-21-14-07_{own}",
        "canvas": "{name}_" + "LATE_" * (number % 2) + "{number}_90{at}_{own}",
        "moodle": "{name} X_{number}_assignsubmission_file/{own}",
    }.get(layout, "{name}/{own}")
    paths = (
        pattern.format(name=name, number=number, at=at, own=own) for at, own in enumerate(files)
    )
    return dict(zip(paths, files.values(), strict=True))


def random_class(seed):
    dice = Random(seed)
    layout = dice.choice(["folders", "zips", "loose", "course", "canvas", "moodle", "blackboard"])
    wrapper = dice.choice(["", "class/", "2026 fall/submissions/"])
    sections = dice.choice([[""], ["A/", "B/"], ["1분반/", "2분반/"]])
    files, reasons = {}, {}
    for number, name in enumerate(dice.sample(NAMES, dice.randint(4, 10))):
        work, reasons[name] = work_of(name, dice, layout)
        folder = wrapper + sections[number % len(sections)]
        files |= {folder + at: text for at, text in laid_out(name, number, work, layout).items()}
    for name in dice.sample(sorted(CLUTTER), dice.randint(0, 3)):
        files[dice.choice(["", wrapper]) + name] = CLUTTER[name]
    return files, reasons, sections != [""]


def saved(files, folder, as_a_zip):
    if as_a_zip:
        (folder / "class.zip").write_bytes(zipped(files))
        return folder / "class.zip"
    for name, content in files.items():
        (path := folder / "unpacked" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "unpacked"


@pytest.mark.parametrize(
    "seeds", [range(start, start + 30) for start in range(0, 150, 30)], ids=str
)
def test_the_three_rules(seeds, tmp_path):
    for seed in seeds:
        files, reasons, sections = random_class(seed)
        (folder := tmp_path / str(seed)).mkdir()
        names_of_rows = []
        for as_a_zip in True, False:
            with ExitStack() as cleanup:
                rows, class_list, uses, _ = named(
                    saved(files, folder, as_a_zip), cleanup, ClassOptions(sections=sections)
                )
                assert len(class_list.students) == len(reasons), (seed, class_list)
                names_of_rows.append(list(rows))
                assert_every_student_has_one_row(rows, reasons, seed)
                assert_only_own_files_are_within_reach(rows, seed)
            accounted = [use.path for use in uses]
            for path in files:
                assert any(
                    path == at
                    or at.startswith(f"{path}/")
                    or (at[-1] == "/" and path.startswith(at))
                    for at in accounted
                ), (seed, path)
        assert names_of_rows[0] == names_of_rows[1], seed


@pytest.mark.parametrize("seeds", [range(start, start + 30) for start in (0, 30, 60)], ids=str)
def test_with_a_roster_the_rows_are_the_rosters_and_the_files_that_name_nobody(seeds, tmp_path):
    for seed in seeds:
        files, reasons, _ = random_class(seed)
        files |= {"stranger.py": RIGHT}
        keys = [*reasons, "absent"]
        Random(seed).shuffle(keys)
        (folder := tmp_path / str(seed)).mkdir()
        lines = [f"{key},{'AB'[at % 2]}" for at, key in enumerate(keys)]
        (folder / "roster.csv").write_text("\n".join(["id,section", *lines]), encoding="utf-8")
        with ExitStack() as cleanup:
            told = class_options(folder / "roster.csv", "id", False, None)
            rows, class_list, _, _ = named(saved(files, folder, seed % 2), cleanup, told)
            assert_only_own_files_are_within_reach(rows, seed)
            on_it = {
                each.student: each.solutions
                for each in class_list.students
                if not each.is_unmatched
            }
            unmatched = {each.student for each in class_list.students if each.is_unmatched}
            assert (list(on_it), on_it["absent"], class_list.key) == (keys, (), "id"), seed
            assert "stranger.py" in unmatched
            # Where Test is a student, a repository's tests name two.
            assert all(path.endswith("/test_main.py") for path in unmatched - {"stranger.py"}), seed
            assert_every_student_has_one_row(
                {name: rows[name] for name in rows.keys() - unmatched}, reasons, seed
            )


def assert_every_student_has_one_row(rows, reasons, seed):
    assert len(rows) == len(reasons), (seed, list(rows))
    for student, reason in reasons.items():
        (solution,) = [solution for name, solution in rows.items() if student in words(name)]
        if reason:
            assert isinstance(solution, CannotRun), (seed, student)
            assert reason in str(solution), (seed, student)
        else:
            assert f"# of {student}\n" in solution.read_text(encoding="utf-8"), (seed, student)


def words(path):
    return re.findall(r"[^\W_]+", path)


def assert_only_own_files_are_within_reach(rows, seed):
    for solution in rows.values():
        if isinstance(solution, Path):
            texts = {path.name: path.read_text("utf-8") for path in solution.parent.glob("*.py")}
            assert len({*re.findall(r"# of (\w+)", "\n".join(texts.values()))}) == 1, seed
            assert ("logic.py" in texts) == ("import WHOSE" in texts[solution.name]), seed


@pytest.mark.filterwarnings("ignore:solutions not run")
def test_the_index_names_every_file(tmp_path):
    files = {f"class/kim/{name}": text for name, text in REPOSITORY.items()}
    files |= {"class/kim/main.py": WITH_A_HELPER, "class/kim/logic.py": "WHOSE = 1"}
    files |= {"class/<b>lee/report.pdf": "%PDF", "class/roster.csv": ""}
    grade(saved(files, tmp_path, True), count=1, timeout=30).save(tmp_path / "out")
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert "<b>lee" not in page
    cells = re.findall(r'class="prose">(.*?)</span>', page.partition('<details class="files">')[2])
    uses = dict(zip(map(unescape, cells[::2]), map(unescape, cells[1::2]), strict=True))
    assert uses.pop("kim/main.py") == "graded"
    assert uses.pop("kim/logic.py") == "part of class/kim/main.py"
    assert all(use.startswith("passed over: ") for use in uses.values())
    assert set(uses) == {
        *(f"kim/{name}" for name in ("setup.py", "test_main.py", "__init__.py", "README.md")),
        *("kim/.git/", "kim/venv/", "<b>lee/report.pdf", "roster.csv"),
    }


@pytest.mark.parametrize(
    ("users", "verdicts"), [(["ahn"], ["AC", "AC"]), (["ahn", "bae"], ["RE", "RE"])]
)
def test_a_loose_helper_is_used_only_if_it_has_one_owner(users, verdicts, tmp_path):
    files = {f"{name}.py": WITH_A_HELPER if name in users else RIGHT for name in ("ahn", "bae")}
    path = saved(files | {"logic.py": "WHOSE = 1"}, tmp_path, False)
    grades = grade(path, count=1, timeout=30, explain=False)
    assert [report.verdict for report in grades.values()] == verdicts


@pytest.mark.slow
def test_each_canvas_student_is_built_with_their_own_class(tmp_path):
    def files_of(prefix, start):
        main = right("java").replace("println(t", "println(Start.AT + t")
        assert "Start.AT" in main
        package = main.partition("\n")[0]
        helper = f"{package} class Start {{ static int AT = {start}; }}"
        return {f"{prefix}_1_Snake-1.java": main, f"{prefix}_2_Start.java": helper}

    path = saved(files_of("ahn_11", 1) | files_of("bae_LATE_12", 0), tmp_path, True)
    grades = grade(path, count=2, timeout=30, explain=False)
    assert {name: report.verdict for name, report in grades.items()} == {
        "ahn_11_1_Snake-1.java": "WA",
        "bae_LATE_12_1_Snake-1.java": "AC",
    }


def test_long_names_stay_whole_and_apart(tmp_path):
    names = [f"{name}{'_자료구조실습' * 20}/main.py" for name in ("김민수", "이영희")]
    with ExitStack() as cleanup:
        path = saved(dict.fromkeys(names, RIGHT), tmp_path, True)
        assert list(named(path, cleanup).solutions) == names


SIM = {"main.py": WITH_A_HELPER, "logic.py": "WHOSE = 1"}


def each(prefix, files, again=""):
    return {prefix + name.replace(".", f"{again}."): text for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "verdicts"),
    [
        (
            each("anon_aB3x9_501_", SIM) | {"LATE_anon_Qw7_text.html": "<p>"},
            {"anon_aB3x9": "AC", "anon_Qw7": "not run"},
        ),
        (
            each("kim_11_501_", SIM, " (1)")
            | each("kim_12_502_", SIM, "-2-1")
            | each("lee_1_3_", SIM),
            {"kim (11)": "AC", "kim (12)": "AC", "lee": "AC"},
        ),
        (each("Default group_assignsubmission_file_", SIM), {"Default group": "AC"}),
        (
            {"cs_2_1_kim.py": WITH_A_HELPER, "cs_2_2_logic.py": "WHOSE = 1", "cs_2_3_lee.pdf": ""},
            {"cs_2_1_kim": "RE", "cs_2_2_logic": "WA", "cs_2_3_lee": "not run"},
        ),
        (
            {
                "kim/pyvenv.cfg": "",
                "kim/src/a.py": RIGHT,
                "kim/bin/b.py": RIGHT,
                "lee/pyvenv.cfg": "",
            },
            {"kim": "AC", "lee": "not run"},
        ),
        (
            {"kim.py": RIGHT, "lee.exe": "MZ", "oh.xlsx": "", "park.py": " \n"},
            {"kim": "AC", "lee": "not run", "oh": "not run", "park": "not run"},
        ),
        (
            {"kim.py": f"import lee.logic\n{RIGHT}"} | each("lee/", SIM),
            {"kim": "RE", "lee": "AC"},
        ),
        (
            {"Tue/kim.py": WITH_A_HELPER, "Tue/lee.py": WITH_A_HELPER, "Tue/logic.py": "WHOSE = 1"}
            | {"Thu/park.py": RIGHT},
            {"Thu": "AC", "Tue": "several"},
        ),
        (
            {
                "hw/aa/run.py": RIGHT,
                "hw/cc/src/a.py": RIGHT,
                "hw/cc/docs/a.pdf": "",
                "names.xlsx": "",
            },
            {"aa": "AC", "cc": "AC", "names": "not run"},
        ),
        (
            {"kim/main.py": RIGHT, "kim/report.pdf": "", "lee.pdf": ""},
            {"kim": "AC", "lee": "not run"},
        ),
        ({"kim.py": RIGHT, "kim/old.py": RIGHT, "lee.py": RIGHT}, {"kim": "several", "lee": "AC"}),
        (
            {f"kim_11_50{at}_try{at}.py": RIGHT for at in range(3)} | {"lee_12_504_a.py": RIGHT},
            {"kim": "several", "lee": "AC"},
        ),
        (
            each("91-55 - Ana Ruiz - Jan 1, 2027 926 PM - ", SIM)
            | {"92-55 - Ben Cole - May 1, 2027 930 PM/main.py": RIGHT, "index.html": ""},
            {"Ana Ruiz": "AC", "Ben Cole": "AC"},
        ),
        (
            {"main.py": f"import parts.logic\n{RIGHT}", "parts/logic.py": "WHOSE = 1"},
            {"unpacked": "AC"},
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:solutions not run")
def test_the_layout_decides(files, verdicts, tmp_path):
    need_module("pandas")
    students = grade(saved(files, tmp_path, False), count=1, timeout=30, explain=False).students()
    assert dict(zip(students.student, students.verdict, strict=True)) == verdicts


@pytest.mark.slow
def test_java_packages_are_found_within_their_students_folder_only(tmp_path):
    main = right("java").replace("println(t", "println(Start.AT + t").partition("\n")[2]
    helper = "package {}; public class Start {{ public static int AT = 0; }}"
    files = {
        "kim/src/app/Snake.java": f"package app; import game.Start;{main}",
        "kim/src/game/Start.java": helper.format("game"),
        "lee/Snake.java": f"package lee; import oh.Start;{main}",
        "oh/Start.java": helper.format("oh"),
    }
    need_module("pandas")
    students = grade(saved(files, tmp_path, False), count=1, timeout=30, explain=False).students()
    assert (list(students.verdict), list(students.solutions)) == (["AC", "CE", "CE"], [1, 1, 1])


def test_a_name_in_the_zips_own_unicode_field(tmp_path):
    files = {}
    for name in "Müller/main.py", "Peña/main.py":
        member = zipfile.ZipInfo(name.encode("ascii", "replace").decode().replace("?", "_"))
        field = struct.pack("<BI", 1, zlib.crc32(member.filename.encode())) + name.encode()
        member.extra = struct.pack("<HH", 0x7075, len(field)) + field
        files[member] = RIGHT
    with ExitStack() as cleanup:
        class_list = named(saved(files, tmp_path, True), cleanup).class_list
    assert [each.student for each in class_list.students] == ["Müller", "Peña"]


@posix_only
def test_a_students_link_is_not_followed(tmp_path):
    folder = saved({"kim/main.py": RIGHT, "lee/README.md": ""}, tmp_path, False)
    (folder / "lee/main.py").symlink_to(folder / "kim/main.py")
    with pytest.warns(UserWarning, match="a link"):
        assert grade(folder, count=1, timeout=30)["lee/main.py"].verdict == "not run"
