"""The examples in the manual, run as they are written."""

import doctest
import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, command, missing, need_module
from oracle import play

import snake_dummy
from snake_dummy import generate, read_cases, to_arrow

DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.glob("*.md"))]
# The commands that the manual shows failing. Every other exits with 0.
FAILING = {"check examples/wrong.py": 1, "solve examples/answers.csv": 1}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def as_if_in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")


@each_page
def test_examples(page):
    for sign, module in ("pandas", "pandas"), (".plot", "matplotlib"):
        if sign in "".join(blocks(page, "pycon")):
            need_module(module)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for block in blocks(page, "console"):
        for example in block.split("$ snake-dummy ")[1:]:
            arguments, _, expected = example.partition("\n")
            assert command(*shlex.split(arguments)).stdout == expected
    for arguments in re.findall("(?m)^snake-dummy (.*)", "".join(blocks(page, "sh"))):
        argv = shlex.split(arguments, comments=True)
        assert command(*argv).returncode == FAILING.get(" ".join(argv[:2]), 0), arguments


@pytest.mark.parametrize("name", sorted(set(snake_dummy.__all__) - {"__version__"}))
def test_each_public_name_has_an_example_in_its_help(name):
    if name == "to_arrow":
        need_module("pyarrow")
    names = {name: getattr(snake_dummy, name) for name in snake_dummy.__all__}
    example = doctest.DocTestParser().get_doctest(names[name].__doc__, names, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@each_page
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        headings = re.findall(
            r"^#+ (.*)",
            (page.parent / (target or page.name)).read_text("utf-8", "ignore"),
            re.MULTILINE,
        )
        assert anchor in [
            "",
            *(heading.lower().replace(" ", "-").replace("`", "") for heading in headings),
        ]


def test_the_readmes_picture_is_todays():
    """To renew it: snake-dummy show docs/board.in -o docs/board.svg"""
    game = next(read_cases(DOCS / "board.in")).game()
    game.run()
    assert (DOCS / "board.svg").read_text() == game.to_svg()


def test_the_tour():
    nbclient, nbformat = need_module("nbclient"), need_module("nbformat")
    need_module("matplotlib"), need_module("pandas")
    os.environ.pop("MPLBACKEND")
    tour = nbclient.execute(nbformat.read(DOCS / "tour.ipynb", 4), cwd=DOCS)
    shown = [output.get("data", {}) for cell in tour.cells for output in cell.get("outputs", [])]
    pages = [data["text/html"] for data in shown if "text/html" in data]
    assert [page.count("<img src=") for page in pages] == [1, 1, 1, 0, 0, 0, 0, 0, 4, 1, 1, 0]
    assert "apple-not-removed" in pages[-3]
    assert "never-turns" in pages[-1]
    assert any("image/png" in data for data in shown)
    assert "second 11, length 6" in shown[1]["text/plain"]


def test_each_cell_of_the_tour_that_needs_an_extra_can_be_skipped():
    nbclient, nbformat = need_module("nbclient"), need_module("nbformat")
    tour = nbformat.read(DOCS / "tour.ipynb", 4)
    tour.cells = [
        cell for cell in tour.cells if not re.search(r"import matplotlib|to_pandas", cell.source)
    ]
    assert nbclient.execute(tour, cwd=DOCS).cells[-2].outputs


def test_the_training_example_learns():
    need_module("gymnasium")
    printed = subprocess.check_output([sys.executable, "examples/q_learning.py"], text=True)
    at_random, trained = (float(line.split()[0]) for line in printed.splitlines())
    assert trained > 5 * at_random


def test_the_dask_recipe(tmp_path):
    pd, pq = need_module("pandas"), need_module("pyarrow.parquet")
    # Not imported here, since that changes how this process pickles exceptions.
    if not importlib.util.find_spec("distributed"):
        missing("distributed")
    code = [Path("examples", name).read_text() for name in ("right.py", "wrong.py")]
    sources = pd.DataFrame({"id": list("abcd"), "code": [*code, "Sorry.", None]})
    cases = generate(400)
    table = to_arrow(cases)
    table = table.set_column(0, "n", [[*table["n"].to_pylist()[:-1], 0]])
    for folder in "sources", "cases":
        Path(folder).mkdir()
    for part in range(2):
        sources[2 * part : 2 * part + 2].to_parquet(f"sources/{part}.parquet")
        pq.write_table(table.slice(200 * part, 200), f"cases/{part}.parquet")

    Path("recipe.py").write_text(*blocks(DOCS / "dask.md", "python"))
    subprocess.run([sys.executable, "recipe.py"], check=True, timeout=300)
    grades, results = pd.read_parquet("grades"), pq.read_table("results")
    assert (list(grades.solution), list(grades.verdict)) == (list("abcd"), ["AC", "WA", "CE", "WA"])
    assert results["time"].to_pylist() == [*(play(*case)[0] for case in cases[:-1]), None]
    assert "not a board size" in results["error"][-1].as_py()


def test_the_manual_lists_every_key_of_wrong_answers():
    page = (DOCS / "mistakes.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `([\w-]+)` \|.*\|(.*)\|$", page)
    keys = {name for name, forms in rows if "no key" not in forms}
    keys |= {name + form for name, forms in rows for form in re.findall("`(/.*?)`", forms)}
    assert keys == set(snake_dummy.wrong_answers([]))
