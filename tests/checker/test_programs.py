"""`check` on real programs, from Python and from the command."""

import json
import os
import pickle
import re
import sys

import pytest
from helpers import COMMAND, ROOT, command, on_terminal, posix_only, right, said

from snake_dummy import Case, Source, check

SOLUTIONS = ROOT / "tests" / "solutions"
RIGHT = right()


@pytest.mark.parametrize("language", ["py", "c", "cpp", "java", "kt", "rs", "js"])
@pytest.mark.slow
def test_right_and_broken_programs_in_each_language(language, save, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    source = right(language) + ("# 뱀 똠\n" if language == "py" else "// 뱀 똠\n")
    report = check(save(source, f"내 풀이.{language.upper()}", "cp949"), count=12, timeout=30)
    assert report.passed, str(report)
    report = check(save(source + "\n) oops (", f"broken.{language}"))
    assert (report.verdict, report.cases_run, report.case) == ("CE", 0, None)
    assert "oops" in str(report)


@pytest.mark.parametrize(
    ("suffix", "old", "new", "mistake"),
    [
        (".cpp", "apples.erase(head)", "apples.count(head)", "apple-not-removed"),
        (
            ".java",
            "List.of(in.nextInt(), in.nextInt())",
            "List.of(in.nextInt() - 1, in.nextInt() - 1)",
            "apples-off-by-one",
        ),
    ],
)
@pytest.mark.slow
def test_mistakes_in_compiled_programs(suffix, old, new, mistake, save):
    source = right(suffix[1:], {old: new})
    assert check(save(source, f"wrong{suffix}"), timeout=30).mistake == mistake


@pytest.mark.slow
def test_the_report_does_not_depend_on_the_workers(save):
    path = save(RIGHT.replace("print(t)", "print(t + (t % 7 == 6))"))
    assert str(check(path, workers=1, timeout=30)) == str(check(path, workers=5, timeout=30))


@pytest.mark.slow
def test_noise_on_standard_error_is_allowed_and_its_end_is_shown_on_a_crash(save):
    noise = "import sys; print('x' * 10**6, file=sys.stderr)\n"
    assert check(save(noise + RIGHT), count=3, timeout=30)
    report = check(save(noise + "raise KeyError('the end')"), timeout=30)
    assert report.verdict == "RE"
    assert report.actual.endswith("KeyError: 'the end'\n(exit status 1)")
    assert len(report.actual) < 3000


@posix_only
def test_a_signal_is_named(save):
    assert check(save("import os; os.kill(os.getpid(), 9)")).actual == "(killed by SIGKILL)"


@pytest.mark.slow
def test_endless_output_is_cut_off(save):
    report = check(save("while True: print(9)"), timeout=60)
    assert report.verdict == "WA"
    assert "cut off" in said(report)
    assert len(report.actual) < 3000


def test_what_a_program_prints_stays_text(save):
    report = check(save(r"print('\x1b[2J\r<script>alert(1)</script>')"), timeout=30)
    assert r"\x1b[2J\r<script>" in str(report)
    assert "&lt;script&gt;alert" in report._repr_html_()
    assert "<script>alert" not in report._repr_html_()


def test_a_missing_compiler_is_a_usage_error():
    done = command("check", SOLUTIONS / "right.cpp", env=os.environ | {"PATH": ""})
    assert done.returncode == 2
    assert "needs g++" in done.stderr


def test_a_file_name_is_not_given_to_a_shell(save, tmp_path):
    path = save(RIGHT, "a & echo b; $(echo c).py")
    done = command("check", path, "--count", 3, "-t", 30)
    assert (done.returncode, done.stdout) == (0, "AC: passed all 3 cases\n")


@pytest.mark.slow
def test_marking_a_class(save, tmp_path):
    paths = [save("print(0)", "ann.py"), "missing.py", save("(", "bo.py"), save(RIGHT, "cy.py")]
    options = ["--count", 3, "-t", 30, "-o", tmp_path / "out"]
    done = command("check", *paths, *options)
    assert done.returncode == 2
    verdicts = [line.split()[1] for line in done.stdout.splitlines()]
    assert verdicts == ["verdict", "WA", "not", "CE", "AC"]

    done = command(
        "check", paths[0], "-c", f'"{sys.executable}" -m snake_dummy', "--json", *options
    )
    wrong, right = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, wrong["actual"], right["passed"]) == (1, "0", True)
    saved = {path.name: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert saved.keys() == {
        f"{stem}.{end}" for stem in ("ann", "ann-2") for end in ("in", "out", "html")
    } | {"bo.html"}
    assert Case.parse(saved["ann.in"]) == Case(**wrong["case"])
    assert saved["ann.out"] == f"{wrong['expected']}\n"


@pytest.mark.slow
def test_own_cases_come_first(save, tmp_path):
    save("77\n0\n1\n5 D\n", "mine.in")
    path = save(RIGHT.replace("print(t)", "print(t + (n == 77))"))
    report = json.loads(command("check", path, "-d", tmp_path, "--json", "-t", 30).stdout)
    assert (report["cases_run"], report["case"]["n"]) == (1, 77)


@posix_only
@pytest.mark.slow
def test_a_bar_on_a_terminal_moves_and_says_what_is_being_done(save):
    slow = save(
        "import time; time.sleep(0.001)\n" + RIGHT.replace("print(t)", "print(t + (t == 13))")
    )
    shown = on_terminal([*COMMAND, "check", slow, "-j", "1", "--count", "5"], TQDM_MININTERVAL="0")
    assert re.search(r"running.* 1/5.*running.* 2/5.*explaining", shown, re.DOTALL)


GUARDED_C = "#if !defined(BOJ) || !defined(ONLINE_JUDGE)\nreturn 1;\n#endif\n    int n, count"
KEPT_AS_PEOPLE_DO = {
    "guards": ("c", {"    int n, count": GUARDED_C}),
    "C++20": ("cpp", {"turns.count(t)": "turns.contains(t)"}),
    "C++17 only": ("cpp", {"int main() {": "int concept;\nint main() {"}),
    "20 MB of locals": (
        "c",
        {"    int n, count": "    volatile char big[20000000]; big[0] = 0;\n    int n, count"},
    ),
    "guard on the JVM": (
        "java",
        {"Scanner in =": 'if (System.getProperty("BOJ") == null) return;\nScanner in ='},
    ),
    "asks the platform": (
        "js",
        {"readFileSync(0": 'readFileSync(process.platform === "linux" ? "/dev/stdin" : "in.txt"'},
    ),
    "only defines solve": ("py", None),
}


@pytest.mark.parametrize("name", KEPT_AS_PEOPLE_DO)
@pytest.mark.slow
def test_it_runs_as_on_the_judge(name):
    language, edits = KEPT_AS_PEOPLE_DO[name]
    text = right(language, edits) if edits else (SOLUTIONS / "styles/end_of_a_deque.py").read_text()
    report = check(Source(text, language), count=3, timeout=30)
    assert report, str(report)


@pytest.mark.slow
def test_our_stand_in_for_bits_stdcpp_compiles(save):
    header = ROOT / "python/snake_dummy/_check/languages/hosts/include/bits/stdc++.h"
    save(header.read_text(), "everything.h")
    body = right("cpp").partition("using")[2]
    assert check(save(f'#include "everything.h"\nusing{body}', "a.cxx"), count=3, timeout=30)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# 뱀", "utf-16"),
        ("# 뱀", "utf-8-sig"),
        ("# coding: euc-kr\n뱀 = 1", "cp949"),
        ("# é", "cp1252"),
    ],
)
def test_python_in_any_encoding(text, encoding, save):
    assert check(
        save(f"{text}\n{RIGHT}".replace("\n", "\r\n"), encoding=encoding), count=3, timeout=30
    )


@pytest.mark.slow
def test_a_korean_class_in_the_c_locale(save):
    path = save(right("java", {"Snake": "뱀"}), "뱀.java")
    done = command("check", path, "--count", 3, "-t", 30, env=os.environ | {"LC_ALL": "C"})
    assert done.returncode == 0
    assert "The class is contest.뱀. The judge runs only a class named Main" in done.stdout


@pytest.mark.slow
def test_neighbours_are_found_but_after_the_standard_library(save):
    save("raise SystemExit(1)", "keyword.py")
    save("ONE = 1", "helper.py")
    assert check(save("from helper import ONE\n" + RIGHT), count=3, timeout=30)
    save("module.exports = 1;", "helper.js")
    assert check(save(f'require("./helper");\n{right("js")}', "a.js"), count=3, timeout=30)


@pytest.mark.parametrize(
    ("text", "language", "warning"),
    [
        ('#include "pch.h"\nint main() {}', "cpp", "no pch.h"),
        ('#include <stdio.h>\nint main() { int n; scanf_s("%d", &n); }', "c", "use scanf"),
        ("#include <iostream>\nint main() {}", "c", "name it .cpp"),
    ],
)
@pytest.mark.slow
def test_a_build_that_fails_from_a_local_habit(text, language, warning):
    right(language)
    report = check(Source(text, language))
    assert len(report.warnings) == 1
    assert report.verdict == "CE" or (os.name == "nt" and "scanf_s" in text)  # MinGW has it
    assert warning in report.warnings[0]


def test_a_source_in_markdown():
    source = Source("Here:\n```\nshort\n```\n  ```C++17\n  int a;\n  int b;\n  ```\nDone.", "java")
    assert (source.text, source.language) == ("int a;\nint b;\n", "cpp")
    assert Source("```text\ncut short", ".PY") == Source("cut short")
    assert {source} == {pickle.loads(pickle.dumps(source))}
    with pytest.raises(AttributeError):
        source.text = ""
    with pytest.raises(ValueError, match="language: 'cobol'"):
        Source("", "cobol")


def test_a_command_that_does_not_exist_is_a_usage_error():
    done = command("check", "-c", "nosuchprog --fast")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nosuchprog" in done.stderr


def test_an_unfair_case_is_refused_with_its_file_and_its_limit(save, tmp_path):
    save("5\n1\n1 3\n0\n", "b.in")
    done = command("check", save(RIGHT), "-d", tmp_path)
    assert done.returncode == 2
    assert re.search(r"b\.in, line 1: .* it has no turns", done.stderr)


@pytest.mark.slow
def test_saving_says_whose_case_it_is_and_ends_with_the_page(save, tmp_path):
    for name in "kim", "lee":
        save("print(0)", f"class/{name}/main.py")
    done = command("check", "class", "-o", "page.html", "-t", 30, cwd=tmp_path)
    last = done.stderr.splitlines()[-1]
    assert last.startswith("lee/main.py: ")
    assert last.endswith(os.path.join("page.html", "main-2.html"))
    assert "same-answer" in (tmp_path / "page.html/main-2.html").read_text(encoding="utf-8")

    ran = tmp_path / "ran"
    path = save(f"open({str(ran)!r}, 'w')")
    done = command("check", path, "-o", path, "--no-sandbox")
    assert (done.returncode, ran.exists()) == (2, False)
    assert "not a folder" in done.stderr


@pytest.mark.parametrize("case", ["5 0 0", "2000000 0 1 1 D"])
@pytest.mark.slow
def test_run_shows_an_endless_loop_on_any_case(case, save):
    done = command("run", save("input()\nwhile True:\n    pass\n"), "-t", 0.3, stdin=case)
    assert (done.returncode, "lines: 2-3" in done.stdout) == (1, True)
