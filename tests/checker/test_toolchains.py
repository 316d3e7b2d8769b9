"""Right solutions pass in the sandbox, wherever their tools are installed."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from helpers import ROOT, need_program, needs_a_sandbox, right

from snake_dummy import Source, check
from snake_dummy._check.solution import program

pytestmark = needs_a_sandbox
FEW = {"count": 3, "timeout": 30, "sandbox": True}


@pytest.mark.parametrize(
    ("language", "opening"),
    [
        ("py", "import numpy; numpy.ones((99, 99)) @ numpy.ones(99)\n"),
        ("py", "import tempfile; open('scratch', 'w').write('x'); tempfile.mkdtemp()\n"),
        (
            "py",
            "import sys; sys.stdin = open('/dev/stdin'); sys.stdout = open('/dev/stdout', 'w')\n",
        ),
        ("py", "import subprocess; subprocess.run(['sleep', '0'], check=True)\n"),
        ("js", "require('fs').writeFileSync(require('os').tmpdir() + '/scratch', 'x');\n"),
    ],
)
def test_what_right_solutions_do_is_allowed(language, opening):
    report = check(Source(opening + right(language), language), **FEW)
    assert report, str(report)


@pytest.mark.parametrize(
    ("name", "opening", "helpers"),
    [
        (
            "a.py",
            "import one",
            {"one.py": "import two.x", "two/x.py": "from . import y", "two/y.py": ""},
        ),
        ("a.js", "require('./lib/one');", {"lib/one.js": "require('../two.js')", "two.js": ""}),
        ("a.cpp", '#include "lib/one.h"', {"lib/one.h": '#include "two.hpp"', "lib/two.hpp": ""}),
    ],
)
def test_helpers_and_their_own_helpers_are_found(name, opening, helpers, save):
    for path, text in helpers.items():
        save(text, path)
    report = check(save(f"{opening}\n{right(name[2:])}", name), **FEW)
    assert report, str(report)


@pytest.mark.parametrize("language", ["py", "js", "java", "kt"])
def test_a_host_runs_all_but_the_case_that_confirms_it(language, monkeypatch):
    plain_runs = []
    usual = program.Program._run_plainly
    monkeypatch.setattr(
        program.Program, "_run_plainly", lambda *given: plain_runs.append(given) or usual(*given)
    )
    assert check(Source(right(language), language), **FEW | {"count": 30})
    assert len(plain_runs) == 1


@pytest.mark.slow
def test_recorders_and_sanitizers_work(save):
    assert "`body`" in str(check(ROOT / "examples/wrong.py", timeout=30, sandbox=True))
    text = right(
        "java", {"List.of(in.nextInt(), in.nextInt())": "List.of(in.nextInt() - 1, in.nextInt())"}
    )
    assert (
        "`" in str(check(Source(text, "java"), timeout=30, sandbox=True)).partition("What to do")[0]
    )
    need_program("gcc")
    edits = {
        "turn[10002];": "turn[10002], last[100];",
        "    int down": "    last[n] = 0;\n    int down",
    }
    overruns = Source(right("c", edits), "c")
    assert "index 100 out of bounds" in str(check(overruns, timeout=30, sandbox=True))


@pytest.mark.parametrize(
    ("language", "tools"), [("java", ["java", "javac"]), ("js", ["node"]), ("rs", ["rustc"])]
)
@pytest.mark.slow
def test_a_version_managers_script_is_looked_through(language, tools, save, tmp_path, monkeypatch):
    """As pyenv's kin and rustup do, it needs a setting that no solution may read."""
    source = Source(right(language), language)
    for tool in tools:
        setting = save(need_program(tool), f"settings/{tool}")
        save(f'#!/bin/sh\nexec "$(cat {setting})" "$@"', f"shims/{tool}").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"), prepend=os.pathsep)
    assert check(source, **FEW)


@pytest.mark.slow
def test_a_jdk_under_the_home_folder_opens_nothing_else_of_it(save, tmp_path, monkeypatch):
    jdk = tmp_path / ".jdks/17"
    real = Path(need_program("javac")).resolve().parent.parent
    shutil.copytree(
        real,
        jdk,
        symlinks=False,
        ignore_dangling_symlinks=True,
        ignore=shutil.ignore_patterns("jmods", "src.zip", "docs"),
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(jdk / "bin"), prepend=os.pathsep)
    assert check(Source(right("java"), "java"), **FEW)
    reading = f'new java.io.FileReader("{save("", ".jdks/notes")}");'
    text = f"class Main {{ public static void main(String[] a) throws Exception {{ {reading} }} }}"
    assert "Permission denied" in check(Source(text, "java"), **FEW).actual


@pytest.mark.parametrize("symlinks", [True, False])
@pytest.mark.slow
def test_a_virtual_environment_in_the_students_folder(symlinks, save, tmp_path):
    venv.create(tmp_path, symlinks=symlinks)
    (packages,) = tmp_path.glob("lib/*/site-packages")
    (packages / "installed.py").write_text("")
    path = save(f"import installed\n{right()}")
    code = f"import snake_dummy as sd; assert sd.check({str(path)!r}, **{FEW})"
    ours = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([tmp_path / "bin/python", "-c", code], env=ours, check=True)
