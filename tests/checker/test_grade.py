"""`grade`, `Grades`, the command and the notebook's magic."""

import csv
import json
import os
import pickle
import re
import signal
import subprocess
import time
import unicodedata

import pytest
from helpers import COMMAND, ROOT, command, need_module, posix_only, python, right
from oracle import play
from wcwidth import wcswidth

from snake_dummy import Case, Source, grade, read_cases, simulate, suite

RIGHT, LATE = right(), right("py", {"print(t)": "print(t + (n == 10))"})
QUICK = {"count": 5, "timeout": 30, "explain": False}


@pytest.mark.slow
def test_every_solution_gets_every_case_and_its_own_verdict():
    need_module("pandas")
    solutions = {
        "right": Source(f"Sure!\n```python\n{RIGHT}```"),
        "late": Source(LATE),
        "function": lambda *case: simulate(*case),
        "empty": Source(""),
        "prose": Source("I would use a deque."),
        "endless": Source("while True: pass"),
        "missing": "missing.py",
        "nothing": None,
    }
    with pytest.warns(UserWarning, match="not run"):
        grades = grade(solutions, **QUICK | {"timeout": 0.5 + 2 * (os.name == "nt")})
    table, runs = grades.to_pandas(), grades.runs().set_index("solution")
    assert list(table) == [
        "solution",
        "verdict",
        "passed",
        "cases",
        "mistakes",
        "line",
        "skipped",
        "logic_passed",
        "note",
        "student",
        "subtasks",
        "score",
        "late",
    ]
    assert list(table.solution) == list(grades) == list(solutions)
    assert " ".join(table.verdict) == "AC WA AC WA CE TLE not run not run"
    assert list(table.passed) == [5, 3, 5, 0, 0, 0, 0, 0]
    assert list(table.skipped) == [0, 0, 0, 0, 0, 2, 0, 0]
    assert "0/5 (2 skipped)" in grades._repr_html_()
    assert "2 of 6 solutions passed" in str(grades)
    assert list(runs) == ["case", "verdict", "expected", "actual", "seconds"]
    assert list(runs.verdict["endless"]) == ["TLE"] * 3 + ["skipped"] * 2
    assert list(runs.expected["late"]) == [play(*case)[0] for case in grades.cases]
    assert list(runs.actual["late"][:3]) == ["9", "22", "14"]
    assert (grades["late"].case, grades["late"].mistakes) == (suite(2)[1], ())
    assert "missing.py" in grades["missing"].actual


def test_names_and_cases_from_pandas():
    pd = need_module("pandas")
    cases = pd.DataFrame([case.to_dict() for case in suite(2)])
    grades = grade(
        pd.Series([simulate, lambda *case: simulate(*case) - 1], ["a", "b"]), cases=cases
    )
    assert (list(grades), grades.cases) == (["a", "b"], suite(2))
    assert str(grades).endswith("Solutions with each mistake:\n  1  time-off-by-one")
    with pytest.raises(ValueError, match="'a' names more than one"):
        grade(pd.Series([simulate, simulate], ["a", "a"]))
    assert grade([]).to_pandas().empty


def test_a_slow_solution_holds_up_no_other(save):
    flag = save("", "flag")
    waits = f"import os, time\nwhile not os.path.getsize({str(flag)!r}): time.sleep(0.01)\n"
    frees = f"open({str(flag)!r}, 'a').write('.')\n"
    sources = map(Source, [waits + RIGHT, RIGHT, RIGHT, frees + RIGHT])
    assert all(grade(sources, workers=2, sandbox=False, **QUICK).values())


@pytest.mark.slow
def test_a_folder_from_a_learning_platform(save, tmp_path):
    for name in "kim/main.py", unicodedata.normalize("NFD", "이순신/풀이.PY"), "lee/src/main.py":
        save(LATE if name.startswith("lee") else RIGHT, f"class/{name}")
    for name in "__MACOSX/kim/._main.py", "kim/report.pdf":
        save("\0", f"class/{name}")
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    options = ["class", "--count", 3, "-t", 30, "--no-explain"]
    done = command("grade", *options, "-o", "out", cwd=tmp_path, env=env)
    rows = done.stdout.splitlines()[3:6]
    assert done.returncode == 0
    assert [row.split()[:3] for row in rows] == [
        ["kim", "AC", "3/3"],
        ["lee", "WA", "1/3"],
        ["이순신", "AC", "3/3"],
    ]
    assert len({wcswidth(row.partition("/3")[0]) for row in rows}) == 1
    assert done.stdout.startswith("3 students, one for each folder.")
    assert "report.pdf was passed over" in done.stderr
    assert "__MACOSX was passed over" in done.stderr
    assert len(list((tmp_path / "out").iterdir())) == 7

    again = command("grade", *options, "-o", "out", cwd=tmp_path)
    assert (again.returncode, again.stdout) == (2, "")
    late = json.loads(command("grade", *options, "--json", cwd=tmp_path).stdout.splitlines()[1])
    assert (late["verdict"], late["passed"], late["cases"]) == ("WA", 1, 3)
    assert late["explanation"].startswith("WA: wrong answer on case 2")


def test_names_and_output_stay_text_and_nothing_is_overwritten(tmp_path):
    solutions = {"=1+1": Source("print('=2+2')"), "<b>뱀": Source("print('<b>x')  # </script><b>")}
    grades = grade(solutions, **QUICK)
    grades.save(tmp_path)
    saved = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    for name, content in saved.items():
        if name.endswith(".html"):
            assert not any(text.encode() in content for text in ("<b>뱀", "<b>x", "</script><b>"))
            continue
        assert content.startswith(b"\xef\xbb\xbf")
        cells = {cell for row in csv.reader(content.decode().splitlines()) for cell in row}
        assert {"'=1+1", "<b>뱀"} <= cells
        assert not any(cell.startswith("=") for cell in cells)
    assert "&lt;b&gt;뱀" in grades._repr_html_()
    with pytest.raises(FileExistsError):
        grade([simulate], **QUICK).save(tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == saved


@posix_only
def test_after_ctrl_c_what_was_finished_is_printed_and_saved(save, tmp_path):
    flag = tmp_path / "flag"
    paths = [save(RIGHT, "a.py"), save(f"open({str(flag)!r}, 'w')\nwhile True: pass", "b.py")]
    words = [
        *COMMAND,
        "grade",
        *paths,
        "--no-sandbox",
        "-j",
        "1",
        "--count",
        "3",
        "-t",
        "600",
        "-o",
        tmp_path / "o",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not flag.exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert "1 of 1 solutions passed" in process.stdout.read()
        assert process.wait() == 130
    assert "a.py" in (tmp_path / "o" / "grades.csv").read_text()


def test_the_suite_from_the_command(tmp_path):
    printed = command("generate", "--suite", "--json").stdout.splitlines()
    assert list(map(Case.parse, printed)) == suite()
    assert command("generate", 15, "--suite", "-o", tmp_path).returncode == 0
    assert list(read_cases(tmp_path)) == suite(15)
    assert command("generate", "--suite", "--n", 5).returncode == 2


@pytest.mark.slow
def test_the_magic(capsys):
    shell = need_module("IPython").InteractiveShell()
    shell.run_line_magic("load_ext", "snake_dummy")
    assert shell.run_cell_magic("check", "--count 4 -t 30", RIGHT).cases_run == 4
    assert "4/4" in capsys.readouterr().err
    assert "틀렸습니다" in str(shell.run_cell_magic("check", "python --lang ko", "print(1)"))
    assert shell.run_cell_magic("check", "--nonsense", RIGHT) is None
    assert "--nonsense" in capsys.readouterr().err
    for line, cell, hint in [
        ("ko", RIGHT, "--lang ko"),
        ("-t 0", RIGHT, "timeout"),
        ("-d nope", RIGHT, "nope"),
        ("", "#include <cstdio>\nint main() {}", "%%check cpp"),
    ]:
        assert shell.run_cell_magic("check", line, cell) is None
        assert hint in capsys.readouterr().err


def test_a_report_says_whose_it_is_and_a_wrong_name_gets_the_nearest():
    grades = grade({"<kim>/main.py": simulate, "lee/main.py": simulate}, count=1)
    assert "&lt;kim&gt;/main.py" in grades["<kim>/main.py"]._repr_html_()
    assert str(grades["lee/main.py"]).startswith("lee/main.py\nAC")
    assert "lee/main.py" in repr(pickle.loads(pickle.dumps(grades))["lee/main.py"])
    for wrong in "lee", "Lea/main.py":
        with pytest.raises(KeyError, match=r"Did you mean 'lee/main\.py'"):
            grades[wrong]
    assert (grades.get("lee"), "lee" in grades) == (None, False)


@pytest.mark.slow
def test_the_tally_counts_every_failure_and_a_habit_is_not_red(tmp_path):
    def on_large_boards(extra):
        return lambda n, *rest: simulate(n, *rest) + extra * (n > 50)

    solutions = {f"class/large{extra}": on_large_boards(extra) for extra in (500, 600, 700)}
    solutions["class/talks"] = Source(right("py", {"print(t)": "print('t =', t)"}))
    solutions["class/broken"] = Source("n = 1\nif n\n")
    grades = grade(solutions, count=60, timeout=30)
    tally = str(grades).partition("each mistake:")[2]
    assert re.findall(r"(?m)^  (\d)  ([\w -]+)", tally) == [
        ("3", "the same clue"),
        ("1", "extra-output"),
        ("1", "other CE"),
    ]
    grades.save(tmp_path)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert page.count("class/") == 1
    (talks,) = [row for row in page.split("<tr>")[1:] if "talks</a></b>" in row]
    assert all(said in talks for said in ("verdict habit", "0/60", "passes apart from a habit"))
    assert "A habit, such as a debug print" in page
    assert re.search(r'extra-output</b>(?:(?!</details>).|\n)*<a href="004-class-talks.html"', page)
    assert '"line">2<' in page
    assert "passing)" not in page


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_while_saving_lets_the_saving_finish(name, save, tmp_path):
    arguments = ["grade", str(save(RIGHT, "a.py")), "--count", "1", "-o", str(tmp_path / "o")]
    arguments.append("--no-sandbox")
    said = python(f"""
        import os, pathlib, signal, sys
        from snake_dummy._cli import main

        def write_bytes(path, data, usual=pathlib.Path.write_bytes):
            if path.suffix == ".part":
                os.kill(os.getpid(), signal.{name})
            return usual(path, data)

        pathlib.Path.write_bytes, sys.argv[1:] = write_bytes, {arguments}
        print(main())
    """)
    assert said.endswith("130")
    assert [path.stat().st_size > 0 for path in (tmp_path / "o").iterdir()] == [True] * 5


def test_after_an_interrupt_the_finished_students_can_be_had():
    def interrupted(*case):
        signal.raise_signal(signal.SIGINT)
        return simulate(*case)

    with pytest.raises(KeyboardInterrupt) as raised:
        grade({"kim": simulate, "lee": interrupted, "oh": simulate}, count=3)
    grades = raised.value.grades
    assert [report.verdict for report in grades.values()] == ["AC", "not run", "not run"]
    assert str(grades).startswith("The grading was stopped after 1 of 3 solutions.")
    assert "this error's `grades`" in raised.value.__notes__[0]


def test_a_notebook_gets_no_red_box_for_what_its_table_shows(monkeypatch, capsys):
    monkeypatch.setattr("snake_dummy._check.grading.grade.is_in_a_notebook", lambda: True)
    page = grade(ROOT / "examples/class", **QUICK)._repr_html_()
    assert (capsys.readouterr().err, page.count("report.txt")) == ("", 2)
