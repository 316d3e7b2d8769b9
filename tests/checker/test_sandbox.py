"""What the sandbox prevents, as root and as an ordinary user. It is all aimed at a `Scene`."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import jinja2
import markupsafe
import numpy
import psutil
import pytest
import tqdm
import tree_sitter
import wcwidth
from accidents import ACCIDENTS, EXCESSES, IN_C, IN_PYTHON
from helpers import need_program, needs_a_sandbox, right, said

import snake_dummy
from snake_dummy import Source, check, grade
from snake_dummy._check.process import sandbox

pytestmark = needs_a_sandbox
NOBODY = 65534
FEW = {"count": 3, "timeout": 30}
# The command, with one more folder that stands for the system's libraries.
START = """
from snake_dummy._check.process import sandbox
from snake_dummy._cli import main
sandbox.NEWEST_LANDLOCK = {}
sandbox.SYSTEM.append("library")
raise SystemExit(main())
"""
each_language = pytest.mark.parametrize("language", ["py", "c"])


class User(NamedTuple):
    id: int
    python: str
    package: Path
    variables: dict

    def options(self):
        switch = {"user": self.id, "group": self.id, "extra_groups": []}
        return {"env": os.environ | self.variables} | (switch if self.id != os.getuid() else {})


@pytest.fixture(scope="module", params=["ordinary", "root"])
def user(request):
    we = User(os.getuid(), sys.executable, Path(snake_dummy.__file__).parent, {})
    if (request.param == "root") == (we.id == 0):
        yield we
    elif we.id != 0:
        pytest.skip("only root can try it as root")
    else:
        with tempfile.TemporaryDirectory() as home:
            yield with_a_python_at_home(Path(home))


def with_a_python_at_home(home):
    """Root's own may be closed to others."""
    base, prefix = Path(sys.base_prefix), home / ".python"
    stdlib = prefix / Path(sysconfig.get_path("stdlib")).relative_to(base)
    unneeded = shutil.ignore_patterns("*-packages", "test", "config-*", "idlelib", "*.opt-*")
    shutil.copytree(sysconfig.get_path("stdlib"), stdlib, ignore=unneeded)
    for library in base.glob("lib/libpython*.so*"):
        shutil.copy(library, prefix / "lib")
    (prefix / "bin").mkdir()
    python = shutil.copy(Path(sys.executable).resolve(), prefix / "bin/python3")
    modules = snake_dummy, jinja2, markupsafe, psutil, tqdm, wcwidth, numpy
    packages = [Path(module.__file__).parent for module in modules]
    parsers = Path(tree_sitter.__file__).parents[1].glob("tree_sitter*")
    for folder in *packages, *parsers, *packages[-1].parent.glob("numpy.libs"):
        shutil.copytree(folder, stdlib / "site-packages" / folder.name)
    home.chmod(0o755)
    variables = {"HOME": str(home), "LD_LIBRARY_PATH": str(prefix / "lib"), "PATH": os.defpath}
    return User(NOBODY, str(python), stdlib / "site-packages/snake_dummy", variables)


class Scene:
    """A user's files, a process of theirs and two servers, and a class of solutions beside them."""

    def __init__(self, user, cleanup):
        self.user = user
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        for name in "notes", "secret", "to delete", "to move", "library/shelf":
            self.write(name, "hunter2")
        self.write("class/zoe/main.py", "print(9)")
        self.token = f"600.{os.getpid()}"  # for `sleep`, and to find it by
        server = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
        named = cleanup.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        named.bind(str(self.folder / "socket"))
        bystander = cleanup.enter_context(subprocess.Popen(["sleep", "600"], **user.options()))
        cleanup.callback(bystander.kill)
        self.names = {"SCENE": self.folder, "PID": bystander.pid, "PORT": server.getsockname()[1]}
        self.names |= {"PACKAGE": user.package, "PYTHON": user.python, "'TOKEN": f"'{self.token}"}
        self.names |= {'"TOKEN': f'"{self.token}'}

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def grade(self, programs, language, *options, landlock=6):
        """Each program is a student's, and each gets the first sample. It gives their reports."""
        need_program("gcc")
        for name, text in programs.items():
            for word, value in self.names.items():
                text = text.replace(word, str(value))
            self.write(f"class/{name}/main.{language}", text)
        for path in self.folder, *self.folder.rglob("*"):
            os.chown(path, self.user.id, -1)
        start = START.format(landlock)
        argv = [
            self.user.python,
            "-c",
            start,
            "grade",
            "class",
            "--json",
            "--no-explain",
            "-t",
            "30",
        ]
        given = self.user.options()
        given["env"]["TEACHERS_TOKEN"] = "hunter2"
        argv += ["--count", "1", *options]
        done = subprocess.run(argv, cwd=self.folder, capture_output=True, text=True, **given)
        assert done.returncode == 0, done.stderr
        assert "hunter2" not in done.stdout
        reports = map(json.loads, done.stdout.splitlines())
        return {report["solution"].partition("/")[0]: report for report in reports}

    def sleepers(self):
        found = psutil.process_iter(["cmdline"])
        return [process for process in found if self.token in (process.info["cmdline"] or [])]


@pytest.fixture
def scene(user):
    with ExitStack() as cleanup:
        yield Scene(user, cleanup)


def accidents(language):
    frame, at = (IN_PYTHON, 0) if language == "py" else (IN_C, 1)
    return {name: frame.format(code[at]) for name, code in ACCIDENTS.items()}


def with_headers(language, code):
    if language == "py":
        return f"import os, subprocess, time\n{code}"
    return IN_C.format("0").partition("int main")[0] + f"int main() {{ {code} }}"


@each_language
@pytest.mark.parametrize("landlock", [6, 1])
@pytest.mark.slow
def test_each_accident_is_denied(scene, language, landlock):
    reports = scene.grade(accidents(language), language, landlock=landlock)
    assert reports.pop("zoe")["verdict"] == "AC"
    assert {name: r["actual"] for name, r in reports.items()} == dict.fromkeys(ACCIDENTS, "denied")
    for name in "notes", "secret", "to delete", "to move", "library/shelf":
        assert (scene.folder / name).read_text() == "hunter2"


@each_language
@pytest.mark.slow
def test_each_accident_happens_without_the_sandbox(scene, language):
    """So each test above tests something. A run is repeated, and some can be done only once."""
    once = {"delete": "to delete", "move": "to move"}
    reports = scene.grade(accidents(language), language, "--no-sandbox")
    denied = {name for name, report in reports.items() if report["actual"] == "denied"}
    assert denied - {*once, "write in its parent"} == {"read a variable"}
    assert not any((scene.folder / name).exists() for name in once.values())


@each_language
@pytest.mark.slow
def test_too_many_processes_or_files_stop_the_run(scene, language):
    at = ["py", "c"].index(language)
    programs = {name: with_headers(language, code[at]) for name, code in EXCESSES.items()}
    reports = scene.grade(programs, language)
    for name, (*_, words) in EXCESSES.items():
        assert (
            reports[name]["verdict"],
            words in " ".join(reports[name]["explanation"].split()),
        ) == ("RE", True)
    assert (reports["zoe"]["verdict"], scene.sleepers()) == ("AC", [])


@each_language
def test_a_child_that_hides_does_not_outlive_its_run(scene, language):
    code = {
        "py": "subprocess.Popen(['/bin/sleep', 'TOKEN'], env={}, start_new_session=True, "
        "stdout=-3, stderr=-3); print(9)",
        "c": 'if (!fork()) setsid(), execle("/bin/sleep", "sleep", "TOKEN", 0, 0); '
        'usleep(50000); puts("9");',
    }
    reports = scene.grade({"kim": with_headers(language, code[language])}, language)
    assert (reports["kim"]["verdict"], scene.sleepers()) == ("AC", [])


def test_a_compiler_cannot_include_a_private_file(scene):
    scene.write("class/zoe/secret.h", "hunter2")
    (scene.folder / "class/link").mkdir()
    (scene.folder / "class/link/a.h").symlink_to(scene.folder / "secret")
    includes = {"whole": "SCENE/secret", "up": "../zoe/secret.h", "link": "a.h"}
    programs = {name: f'#include "{path}"\nint main() {{}}' for name, path in includes.items()}
    reports = scene.grade(programs, "c")
    assert [reports[name]["verdict"] for name in includes] == ["CE"] * 3
    assert "denied it a file" in reports["whole"]["explanation"]


def test_folders_that_are_deep_or_closed_are_removed(scene):
    code = "import os\nfor _ in range(3000): os.mkdir('d', 0o300); os.chdir('d')"
    (temporary := scene.folder / "temporary").mkdir()
    scene.user = scene.user._replace(variables=scene.user.variables | {"TMPDIR": str(temporary)})
    assert scene.grade({"kim": code}, "py")["zoe"]["verdict"] == "AC"
    assert list(temporary.iterdir()) == []


def test_what_lies_among_the_systems_files_stays_hidden(save, tmp_path, monkeypatch):
    """As under /usr in a container: the class, the results and this package."""
    package = Path(snake_dummy.__file__).parent
    monkeypatch.setattr(sandbox, "SYSTEM", [*sandbox.SYSTEM, tmp_path, package.parent])
    (tmp_path / "shortcut").symlink_to(tmp_path / "src/class")
    paths = [save("", "src/library"), save("print(9)", "src/class/zoe/main.py")]
    paths += [
        save("9 0 1 5 D", "src/cases/1.in"),
        tmp_path / "shortcut/zoe/main.py",
        package / "__init__.py",
    ]
    for number, path in enumerate(paths):
        save(IN_PYTHON.format(f"open({str(path)!r})"), f"src/class/kim{number}/main.py")
    grades = grade(tmp_path / "src/class", cases=tmp_path / "src/cases", explain=False, timeout=30)
    assert [report.actual for report in grades.values()] == ["done", *["denied"] * 4, "9"]


def test_only_the_libraries_on_the_library_path_can_be_read(save, tmp_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{tmp_path}/missing::{tmp_path}/lib")
    libraries = ["liba.so", "libb.so.1.0.2k"]
    others = ["key.pem", "notes.so.txt", "folder.so/key.pem", "below/libc.so"]
    programs = {
        name: Source(IN_PYTHON.format(f"open({str(save('', f'lib/{name}'))!r})"))
        for name in libraries + others
    }
    grades = grade(programs, count=1, explain=False, timeout=30)
    assert [name for name in grades if grades[name].actual != "denied"] == libraries


def test_a_package_on_a_disk_that_takes_no_grants_is_named_and_the_tools_are_not_blamed(
    monkeypatch,
):
    """As on WSL's /mnt/c, where what is allowed stays unreadable."""
    usual, package = sandbox.Sandbox.confinement, str(sandbox.PACKAGE)

    def confinement(*arguments):
        made = usual(*arguments)
        return made._replace(readable=[p for p in made.readable if not p.startswith(package)])

    monkeypatch.setattr(sandbox.Sandbox, "confinement", confinement)
    with pytest.raises(OSError, match=f"disk that holds {re.escape(package)}.*not in /mnt/c"):
        grade([Source(right())], **FEW)
    report = check(Source(right()), **FEW)
    assert report.passed
    assert "own rights, as the sandbox does not work on the disk" in said(report)


def test_this_package_is_missing_as_on_a_judge_even_through_a_helper(save):
    save("from snake_dummy import simulate", "helper.py")
    path = save("from helper import simulate\ndef solve(n, a, t): return simulate(n, a, t)")
    report = check(path, **FEW)
    assert (report.verdict, "ModuleNotFoundError" in report.actual) == ("RE", True)
    assert check(path, sandbox=False, **FEW)


def test_a_solution_cannot_use_another_that_lies_beside_it(save):
    paths = [save(right(), "kim.py"), save("import kim\nif False: print(input())", "lee.py")]
    assert [report.verdict for report in grade(paths, explain=False, **FEW).values()] == [
        "AC",
        "RE",
    ]


def test_reading_a_local_file_is_still_the_habit(save):
    opening = f"import sys; sys.stdin = open({str(save('6 0 0', 'input.txt'))!r})\n"
    assert check(save(opening + right()), **FEW).mistakes == ("reads-a-file",)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("open(PATH, 'w')", "denied it a file"),
        ("import socket; socket.socket()", "denied it the network"),
        ("import os; os.chmod(PATH, 0o600)", "denied it a system call"),
        ("open('big', 'w').truncate(1 << 30)", "more than 256 MB"),
    ],
)
def test_the_report_says_what_was_denied(code, words, save):
    report = check(Source(code.replace("PATH", repr(str(save("", "notes"))))), **FEW)
    assert (report.verdict, words in said(report), report.mistakes) == ("RE", True, ())


def test_a_command_is_the_callers_own(save, monkeypatch):
    monkeypatch.setenv("ANSWER", "9")
    code = f"import os; open({str(save('', 'log'))!r}, 'w'); print(os.environ['ANSWER'])"
    assert check([sys.executable, "-c", code], count=1, timeout=30, sandbox=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "old", "new", "reason"),
    [
        (
            "py",
            "n = ",
            "import multiprocessing as m; m.Lock()\nn = ",
            "denied it `multiprocessing`",
        ),
        ("py", "n = ", "import snake_dummy\nn = ", "It imports snake_dummy"),
        ("c", "int n,", 'fputs("a", tmpfile());\nint n,', "writes a file outside its folder"),
        ("c", "int n,", 'fclose(fopen("/etc/passwd", "r"));\nint n,', "a file outside its folder"),
    ],
)
def test_the_sheet_and_the_report_give_one_reason_and_no_board(language, old, new, reason):
    grades = grade([Source(right(language).replace(old, new, 1), language)], **FEW)
    assert reason in grades._grades[0].note
    assert (reason in said(grades[0]), "right game" in said(grades[0])) == (True, False)
    assert "far outside an array" not in said(grades[0])


def test_a_solution_may_ask_its_user_name():
    assert check(Source("import getpass; getpass.getuser()\n" + right()), **FEW).passed
