"""Running the package in a process of its own, and asking for what may not be installed."""

import contextlib
import importlib
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from snake_dummy._check.solution.confinement import obstacle_to_confining

CAN_CONFINE = obstacle_to_confining() is None
ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "snake_dummy"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")
needs_a_sandbox = pytest.mark.skipif(
    not CAN_CONFINE and not os.environ.get("SNAKE_DUMMY_NO_SKIPS"), reason="needs Landlock"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PEAK_MEGABYTES = """
def peak_megabytes():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1024
"""


NEEDS = {"c": "gcc", "cpp": "g++", "java": "javac", "kt": "kotlinc", "rs": "rustc", "js": "node"}


def right(language="py", edits=None):
    """The text of a right solution, with each key of `edits` replaced."""
    need_program(NEEDS.get(language, sys.executable))
    text = (ROOT / "tests" / "solutions" / f"right.{language}").read_text()
    for old, new in (edits or {}).items():
        assert old in text
        text = text.replace(old, new)
    return text


def said(report):
    """Its text, without the line breaks."""
    return " ".join(str(report).split())


def missing(name):
    if os.environ.get("SNAKE_DUMMY_NO_SKIPS"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed", allow_module_level=True)


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(name)


def need_program(name):
    return shutil.which(name) or missing(name)


def python(code, **options):
    """Runs `code` in a new interpreter, and returns what it printed."""
    script = PEAK_MEGABYTES + "import snake_dummy as sd\n" + textwrap.dedent(code)
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=200, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def command(*arguments, stdin="", **options):
    words = [*COMMAND, *map(str, arguments)]
    if not CAN_CONFINE and arguments[:1] in [("check",), ("run",), ("grade",)]:
        words.append("--no-sandbox")
    if os.name == "nt":  # where a pipe would get the code page
        options["env"] = options.get("env", os.environ) | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        words, input=stdin, capture_output=True, encoding="utf-8", timeout=200, **options
    )
    assert "Traceback" not in done.stderr
    return done


def on_terminal(words, **variables):
    """All that a program writes to a terminal of 100 columns."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (30, 100))
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        written = b""
        with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                written += chunk
    return written.decode()
