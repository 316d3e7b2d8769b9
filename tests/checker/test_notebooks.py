"""A notebook that is handed in, and a cell that is checked."""

import json

import pytest
from helpers import ROOT, need_module, right, said

from snake_dummy import check

FUNCTION = (ROOT / "tests/solutions/styles/end_of_a_deque.py").read_text()
FEW = {"count": 3, "timeout": 30}


@pytest.fixture
def verdict(save):
    def verdict(*sources):
        cells = [{"cell_type": "code", "source": source} for source in sources]
        return check(save(json.dumps({"cells": cells}), "hw.ipynb"), **FEW).verdict

    return verdict


def test_calls_of_this_package_are_left_out(verdict):
    tries = "report = sd.check(solution)\nprint(report)"
    assert verdict("import sys\nimport snake_dummy as sd", FUNCTION, tries, "report.case") == "AC"
    assert verdict("from snake_dummy import generate\nn, a, t = generate(1)[0]", right()) == "AC"


def test_a_function_that_needs_this_package_keeps_its_import(verdict, save):
    cells = ["import snake_dummy as sd", "def solve(n, a, t):\n    return sd.simulate(n, a, t)"]
    path = save(
        json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]}), "a.ipynb"
    )
    assert "imports snake_dummy" in said(check(path, **FEW))


@pytest.mark.slow
def test_the_last_checked_cell_is_the_solution_in_its_own_language(verdict):
    first = "%%check\nprint(1)"
    assert verdict("%load_ext snake_dummy", first, "%%check --lang ko\n" + right(), "1 / 0") == "AC"
    assert verdict(first, "%%check cpp -t 5\n" + right("cpp")) == "AC"


@pytest.mark.slow
def test_a_checked_cell_finds_its_helpers_and_says_that_it_runs_alone(save, tmp_path, monkeypatch):
    shell = need_module("IPython").InteractiveShell.instance()
    shell.run_line_magic("load_ext", "snake_dummy")
    monkeypatch.chdir(tmp_path)
    save("ZERO = 0", "helper.py"), save("const int ZERO = 0;", "helper.h")
    save("class Helper { static int ZERO; }", "Helper.java")
    cells = {
        "py": "from helper import ZERO\n" + right("py", {"print(t)": "print(t + ZERO)"}),
        "cpp": '#include "helper.h"\n' + right("cpp", {"<< t": "<< t + ZERO"}),
        "java": right("java", {"package contest;": "", "ln(t)": "ln(t + Helper.ZERO)"}),
    }
    for language, cell in cells.items():
        assert shell.run_cell_magic("check", f"{language} --count 3 -t 30", cell).passed
    shell.user_ns["STEPS"] = []
    text = said(shell.run_cell_magic("check", "-t 30", "print(STEPS)"))
    assert ("`STEPS` from another cell" in text, "right game" in text) == (True, False)
    shell.clear_instance()
