"""The examples in the manual, run as they are written."""

import doctest
import importlib.util
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, command, missing, need_module
from oracle import SAMPLES, play

import snake_dummy
from snake_dummy import Case, generate, read_cases

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def in_a_folder_with_the_files_that_the_docs_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = (ROOT / "tests" / "solutions" / "right.py").read_text()
    (tmp_path / "right.py").write_text(right)
    (tmp_path / "wrong.py").write_text(right.replace("apple[r][c] = False", "pass"))
    for student, name in ("kim", "right.py"), ("lee", "wrong.py"):
        (tmp_path / "class" / student).mkdir(parents=True)
        shutil.copy(tmp_path / name, tmp_path / "class" / student / "main.py")
    (tmp_path / "case.in").write_text(str(Case(*SAMPLES[0])))


@each_page
def test_examples(page):
    if "to_pandas()" in "".join(blocks(page, "pycon")):
        need_module("pandas")
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for block in blocks(page, "console"):
        for example in block.split("$ snake-dummy ")[1:]:
            arguments, _, expected = example.partition("\n")
            done = command(*shlex.split(arguments))
            assert done.stdout == expected
            assert done.stderr == "" or done.stderr.startswith("saved ")


def test_the_example_in_the_help_of_simulate():
    example = doctest.DocTestParser().get_doctest(
        snake_dummy.simulate.__doc__, vars(snake_dummy).copy(), "simulate", None, 0
    )
    assert doctest.DocTestRunner().run(example) == (0, 1)


@each_page
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(
            r"^#+ (.*)",
            (page.parent / (target or page.name)).read_text("utf-8", "ignore"),
            re.MULTILINE,
        )
        assert anchor in [
            "",
            *(heading.lower().replace(" ", "-").strip("`") for heading in headings),
        ]


def test_the_readmes_picture_is_todays():
    """To renew it: snake-dummy show docs/board.in -o docs/board.svg"""
    game = next(read_cases(DOCS / "board.in")).game()
    game.run()
    assert (DOCS / "board.svg").read_text() == game.to_svg()


def test_the_tour():
    nbclient, nbformat = need_module("nbclient"), need_module("nbformat")
    need_module("matplotlib")
    tour = nbclient.execute(nbformat.read(DOCS / "tour.ipynb", 4))
    shown = [output.get("data", {}) for cell in tour.cells for output in cell.get("outputs", [])]
    pages = [data["text/html"] for data in shown if "text/html" in data]
    assert [page.count("<img src=") for page in pages] == [1, 1, 1, 0, 0, 1, 0]
    assert "apple-not-removed" in pages[-2]
    assert "never-turns" in pages[-1]
    assert any("image/png" in data for data in shown)
    assert "second 11, length 6" in shown[1]["text/plain"]


def run_recipe(page):
    # Not imported here, since that changes how this process pickles exceptions.
    if not importlib.util.find_spec("distributed"):
        missing("distributed")
    Path("recipe.py").write_text(*blocks(DOCS / page, "python"))
    subprocess.run([sys.executable, "recipe.py"], check=True, timeout=300)


def test_the_dask_recipe_for_solutions(tmp_path):
    pd = need_module("pandas")
    code = [(tmp_path / name).read_text() for name in ("right.py", "wrong.py")] + ["Sorry.", None]
    (tmp_path / "sources").mkdir()
    for part in range(2):
        frame = pd.DataFrame({"id": list("abcd"), "code": code})[2 * part : 2 * part + 2]
        frame.to_parquet(tmp_path / "sources" / f"{part}.parquet")
    run_recipe("grading.md")
    grades = pd.read_parquet(tmp_path / "grades")
    assert dict(zip(grades.solution, grades.verdict, strict=True)) == {
        "a": "AC",
        "b": "WA",
        "c": "CE",
        "d": "WA",
    }


def test_the_dask_recipe_for_cases(tmp_path):
    pa, pq = need_module("pyarrow"), need_module("pyarrow.parquet")
    cases = generate(400)
    rows = [case.to_dict() for case in cases]
    rows[-1]["n"] = 0
    table = pa.Table.from_pylist(rows)
    (tmp_path / "cases").mkdir()
    for part in range(4):
        pq.write_table(table.slice(100 * part, 100), tmp_path / "cases" / f"{part}.parquet")
    run_recipe("batches.md")
    results = pq.read_table(tmp_path / "results")
    assert results["time"].to_pylist() == [*(play(*case)[0] for case in cases[:-1]), None]
    assert "not a board size" in results["error"][-1].as_py()
