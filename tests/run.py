"""Builds the package into .venv, and tests it. It needs only Python and Rust.

    python3 tests/run.py          the simulator, a sample of the checker, and the stored forms
    python3 tests/run.py --all    every test

Any other arguments go to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
# The README's own `pip`: with the interpreter under another name, cargo would build it all again.
# On Windows that program cannot upgrade itself.
PIP = [PYTHON, "-m", "pip"] if os.name == "nt" else [BIN / "pip"]
LEFT_OUT = """
Left out: the rest of the checker's tests, the tests in Rust, and tests/system (the manual, the
public surface, browsers and notebooks). `python3 tests/run.py --all` runs them too."""


def run(*argv):
    if status := subprocess.call(argv, cwd=ROOT):
        sys.exit(status)


if __name__ == "__main__":
    everything = "--all" in sys.argv
    if not BIN.exists():
        venv.create(BIN.parent, with_pip=True, symlinks=os.name != "nt")
    pip = [*PIP, "install", "--quiet"]
    run(*pip, "pip>=25.1")  # for --group
    run(*pip, "--group", "test" if everything else "test-quick", ".")
    pytest = [PYTHON, "-m", "pytest", "-n", "auto"]
    pytest += [argument for argument in sys.argv[1:] if argument != "--all"]
    if everything:
        run("cargo", "test")
        run(*pytest)
    else:
        run(*pytest, "--ignore=tests/system", "-m", "not slow")
        print(LEFT_OUT)
