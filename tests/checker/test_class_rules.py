"""The three rules of a class, on random students in random layouts, with clutter and damage."""

import io
import re
import struct
import zipfile
from contextlib import ExitStack
from html import unescape
from pathlib import Path
from random import Random

import pytest
from helpers import right

from snake_dummy import grade
from snake_dummy._check.languages.language import CannotRun
from snake_dummy._check.submissions import named

NAMES = ["ahn", "bae", "cho", "doh", "eom", "gil", "han", "김민수", "이영희", "20231234"]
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
    if layout != "loose" and dice.random() < 0.5:
        files = {"main.py": f"# of {name}\n{WITH_A_HELPER}", "logic.py": f"WHOSE = 1  # of {name}"}
    if layout != "loose" and dice.random() < 0.3:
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
        "canvas": "{name}_" + "LATE_" * (number % 2) + "{number}_90{at}_{own}",
        "moodle": "{name} X_{number}_assignsubmission_file/{own}",
    }.get(layout, "{name}/{own}")
    paths = (
        pattern.format(name=name, number=number, at=at, own=own) for at, own in enumerate(files)
    )
    return dict(zip(paths, files.values(), strict=True))


def random_class(seed):
    dice = Random(seed)
    layout = dice.choice(["folders", "zips", "loose", "canvas", "moodle"])
    wrapper = dice.choice(["", "class/", "2026 fall/submissions/"])
    sections = dice.choice([[""], ["A/", "B/"], ["1분반/", "2분반/"]])
    files, reasons = {}, {}
    for number, name in enumerate(dice.sample(NAMES, dice.randint(4, len(NAMES)))):
        work, reasons[name] = work_of(name, dice, layout)
        folder = wrapper + sections[number % len(sections)]
        files |= {folder + at: text for at, text in laid_out(name, number, work, layout).items()}
    for name in dice.sample(sorted(CLUTTER), dice.randint(0, 3)):
        files[dice.choice(["", wrapper]) + name] = CLUTTER[name]
    return files, reasons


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
        files, reasons = random_class(seed)
        (folder := tmp_path / str(seed)).mkdir()
        names_of_rows = []
        for as_a_zip in True, False:
            with ExitStack() as cleanup:
                rows, uses, _ = named(saved(files, folder, as_a_zip), cleanup)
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


def assert_every_student_has_one_row(rows, reasons, seed):
    assert len(rows) == len(reasons), (seed, list(rows))
    for student, reason in reasons.items():
        (solution,) = [solution for name, solution in rows.items() if student in name]
        if reason:
            assert isinstance(solution, CannotRun), (seed, student)
            assert reason in str(solution), (seed, student)
        else:
            assert f"# of {student}\n" in solution.read_text(encoding="utf-8"), (seed, student)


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
    cells = re.findall(r'class="prose">(.*?)</span>', page.partition("<details>")[2])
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
