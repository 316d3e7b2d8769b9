"""A class in a zip, and one case of one's own."""

import csv
import io
import re
import stat
import zipfile
from html import unescape

import pytest
from helpers import ROOT, command, posix_only, right

from snake_dummy import grade
from snake_dummy._check.grading import archives

RIGHT = right()
QUICK = {"count": 3, "timeout": 30, "explain": False}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.slow
def test_nobody_in_a_zip_goes_missing(tmp_path):
    right("c")
    two = {
        f"c/{path.name}": path.read_text()
        for path in (ROOT / "tests/solutions/two_files").iterdir()
    }
    files = two | {
        "KKKK/main.py": right("py", {"print(t)": "print('Answer:', t)"}),
        "helped/main.py": f"import helper\n{RIGHT}",
        "helped/helper.py": "def turn(a, b, c): pass",
        "nested/hw.zip": zipped({"src\\main.py": RIGHT}),
        "pdf/report.pdf": "%PDF",
        "spoilt/hw.zip": "PK",
    }
    # As Windows writes a Korean name: in its code page, and with no flag to say so.
    data = zipped({f"class/{name}": text for name, text in files.items()}).replace(
        b"KKKK", "김뱀".encode("cp949")
    )
    (tmp_path / "class.zip").write_bytes(data)
    done = command("grade", "class.zip", "-o", "out", "--count", 5, "-t", 30, cwd=tmp_path)
    with open(tmp_path / "out/grades.csv", encoding="utf-8-sig") as sheet:
        rows = {row["solution"]: row for row in csv.DictReader(sheet)}
    assert {name: (row["verdict"], row["logic_passed"]) for name, row in rows.items()} == {
        "class/c/main.c": ("AC", "5"),
        "class/helped/main.py": ("AC", "5"),
        "class/nested/hw.zip/src/main.py": ("AC", "5"),
        "class/pdf": ("not run", ""),
        "class/spoilt": ("not run", ""),
        "class/김뱀/main.py": ("WA", "5"),
    }
    assert rows["class/pdf"]["note"] == "not run: no solution found, only report.pdf"
    assert "a judge takes one file" in rows["class/c/main.c"]["note"]
    assert "3 of 4 students passed" in done.stdout
    assert done.stderr.count("no solution found") == 1
    page = next((tmp_path / "out").glob("006-*")).read_text(encoding="utf-8")
    assert '0/5 (passes apart from a habit)</b> &middot; <a href="index.html">' in page


def test_nothing_is_written_outside_our_folder(tmp_path, monkeypatch):
    (ours := tmp_path / "a" / "temporary").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(ours))
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    names = [
        "../../up.py",
        f"{tmp_path.as_posix()}/root.py",
        "..\\..\\back.py",
        "C:/drive.py",
        "link/in.py",
    ]
    (path := tmp_path / "class.zip").write_bytes(
        zipped({link: str(tmp_path)} | dict.fromkeys(names, "print(9)"))
    )
    with pytest.warns(UserWarning, match="a link"):
        assert len(grade(path, **QUICK | {"count": 1})) == 6
    assert sorted(tmp_path.rglob("*")) == [ours.parent, ours, path]


def test_the_limits_of_a_zip(tmp_path, monkeypatch):
    path, data = tmp_path / "class.zip", zipped({"a.py": RIGHT})
    path.write_bytes(data := zipped({"b.zip": zipped({"c.zip": data})}))
    assert list(grade(path, **QUICK)) == ["b.zip/c.zip/a.py"]
    path.write_bytes(zipped({"dan.zip": data}))
    with pytest.warns(UserWarning, match="three zips deep"):
        assert list(grade(path, **QUICK)) == ["dan.zip"]
    path.write_bytes(data)
    for limit, value in ("MOST_BYTES", len(RIGHT)), ("MOST_FILES", 2):
        with monkeypatch.context() as patch:
            patch.setattr(archives, limit, value)
            with pytest.raises(ValueError, match="would pass the limit"):
                grade(path)
    path.write_text("no zip")
    with pytest.raises(ValueError, match="cannot be read as a zip"):
        grade(path)


@pytest.mark.slow
def test_run_gives_just_these_cases(save, tmp_path):
    log = save("", "log")
    path = save(
        right("py", {"print(t)": f"print(n, file=open({str(log)!r}, 'a')); print(t + (n > 100))"})
    )
    cases = save("9 0 1 5 D\n150 0 0\n4 0 1 9 L", "mine.in")
    done = command("run", path, cases, "-t", 30, "-o", tmp_path / "out", "--no-sandbox")
    assert [line.split()[-3:] for line in done.stdout.splitlines()[1:4]] == [
        ["AC", "14", "14"],
        ["WA", "150", "151"],
        ["AC", "4", "4"],
    ]
    assert all(
        words in done.stdout
        for words in ("outside the contest's limits", "WA: wrong answer on case 2", "Input:\n150")
    )
    assert (done.returncode, set(log.read_text().split())) == (1, {"9", "150", "4"})
    assert len(list((tmp_path / "out").iterdir())) == 3
    page = unescape(next((tmp_path / "out").glob("*.html")).read_text(encoding="utf-8"))
    assert all(
        words in page
        for words in ("beyond the contest's limits", "failed 1 of 3", f"wrong answer on {cases}:2")
    )
    assert "check SOLUTION -d" not in page  # which would refuse such a case
    done = command("run", save(right()), "--lang", "ko", "-t", 30, stdin="9 0 1 5 D")
    assert (done.returncode, "맞았습니다" in done.stdout) == (0, True)
    assert command("run", path).returncode == 2


@posix_only
@pytest.mark.slow
def test_check_points_to_run(save):
    for name in "my.in", "my.txt":
        done = command("check", save(RIGHT), save("9 0 1 5 D", name))
        assert (done.returncode, "snake-dummy run '" in done.stderr) == (2, True)
    done = command("check", save(RIGHT), "--count", 1, "-t", 30, stdin="9 0 1 5 D")
    assert (done.returncode, "snake-dummy run" in done.stderr) == (0, True)


def test_saving_a_pass_says_what_happened(save, tmp_path):
    path, case = save(RIGHT, "mine.py"), save("9 0 1 5 D", "mine.in")
    done = command("run", path, case, "-t", 30, "-o", tmp_path / "run")
    assert (done.returncode, "mine.html" in done.stderr) == (0, True)
    assert "mine.in" in (tmp_path / "run/mine.html").read_text(encoding="utf-8")
    done = command("check", path, "--count", 2, "-t", 30, "-o", tmp_path / "check")
    assert (done.returncode, "nothing failed" in done.stderr) == (0, True)
    assert not (tmp_path / "check").exists()


def test_run_shows_the_seconds_around_an_early_answer(save):
    done = command("run", save("print(20)"), "-t", 30, stdin="90 0 0")
    assert re.search(r"19 +\(1, 20\).*\n.*20 +\(1, 21\) +1 +your answer +<-", done.stdout)


def test_after_a_compile_error_runs_page_lists_no_case(save, tmp_path):
    command("run", save("if", "mine.py"), "-o", tmp_path / "out", stdin="9 0 1 5 D")
    page = (tmp_path / "out/mine.html").read_text(encoding="utf-8")
    assert ("did not compile" in page, "were tried" in page) == (True, False)
