"""Builds the package into .venv, and runs the Rust and the Python tests against it.

It needs only Python and Rust. Its arguments go to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(*words):
    if status := subprocess.call(words, cwd=ROOT):
        sys.exit(status)


if __name__ == "__main__":
    if not BIN.exists():
        venv.create(BIN.parent, with_pip=True, symlinks=os.name != "nt")
    pip = [BIN / "python", "-m", "pip", "install", "--quiet"]
    run(*pip, "pip>=25.1")  # for --group
    run(*pip, "--group", "test", ".")
    run("cargo", "test")
    run(BIN / "python", "-m", "pytest", "-n", "auto", *sys.argv[1:])
