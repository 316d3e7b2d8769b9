"""The checker in a real notebook's kernel."""

from helpers import need_module

CELLS = [
    "import snake_dummy as sd",
    "def asks(n, apples, turns):\n    return int(input())\nprint(sd.check(asks))",
    "def step(n):\n    n += 1\n    return [][n]",
    "def solve(n, apples, turns):\n    return step(n)\nprint(sd.check(solve))",
    "sd.grade(['missing.py', sd.simulate], count=2)",
]


def test_input_is_not_asked_of_the_user_and_an_error_names_its_cell():
    nbclient, nbformat = need_module("nbclient"), need_module("nbformat")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    outputs = [cell.outputs for cell in nbclient.execute(notebook).cells]
    asks, raises = (" ".join("".join(out.text for out in outputs[at]).split()) for at in (1, 3))
    assert "its case is in its arguments" in asks
    assert "error at line 3 of Cell In[3]: IndexError" in raises
    assert "ipykernel_" not in asks + raises
    assert [output.output_type for output in outputs[4]] == ["execute_result"]


def test_the_grades_of_a_stopped_grading_outlast_a_later_error():
    nbclient, nbformat = need_module("nbclient"), need_module("nbformat")
    cells = [
        "import signal, snake_dummy as sd",
        "sd.grade({'kim': sd.simulate, 'lee': lambda *case: signal.raise_signal(signal.SIGINT)})",
        "1 / 0",
        "print([report.verdict for report in stopped_grades.values()])",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    outputs = [cell.outputs for cell in nbclient.execute(notebook, allow_errors=True).cells]
    assert "`stopped_grades`" in "".join(outputs[1][-1].traceback)
    assert outputs[3][0].text == "['AC', 'not run']\n"
