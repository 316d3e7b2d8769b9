"""A class in a zip."""

import csv
import io
import stat
import zipfile

import pytest
from helpers import ROOT, command, right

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
