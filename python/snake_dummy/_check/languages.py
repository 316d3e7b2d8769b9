"""From a source file to the command that runs it, compiled once in a temporary folder."""

import os
import re
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from snake_dummy._check import process
from snake_dummy._check.process import Command

COMPILE_SECONDS = 120
EXECUTABLE = "main.exe" if os.name == "nt" else "main"


class CompileError(Exception):
    """Holds what the compiler said."""


def build(source: Path, folder: Path) -> Command:
    builder = BUILDERS.get(source.suffix.lower())
    if builder is None:
        raise ValueError(
            f"{source}: a solution's name ends in {', '.join(BUILDERS)}; "
            "give any other program as a command"
        )
    code = source.read_bytes()
    words = builder(source.absolute(), code, folder)
    # Python would otherwise vary its hashing, and print in the locale's encoding.
    settings = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}
    return Command(words, str(folder), dict(os.environ) | settings)


def _tool(source: Path, *names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(
        f"{source.name} needs {' or '.join(names)}: install it, or put it on PATH"
    )


def _compile(folder: Path, *words: str) -> None:
    result = process.run(Command(list(words), str(folder)), "", COMPILE_SECONDS, threading.Event())
    if result.timed_out:
        raise CompileError(f"the compiler did not finish in {COMPILE_SECONDS} seconds")
    if result.status:
        raise CompileError(result.errors + result.output)


def _write_utf8(path: Path, code: bytes) -> str:
    """Compilers want UTF-8, and editors on Windows often save something else."""
    if code.startswith((b"\xff\xfe", b"\xfe\xff")):
        text = code.decode("utf-16", errors="replace")
    else:
        try:
            text = code.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = code.decode("cp949", errors="replace")
    path.write_bytes(text.encode())
    return text


def _python(source: Path, code: bytes, folder: Path) -> list[str]:
    syntax_check = (
        "import sys; sys.tracebacklimit = 0; "
        "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
    )
    _compile(folder, sys.executable, "-X", "utf8", "-c", syntax_check, str(source))
    # It runs where it lies, so that it can import the modules beside it.
    return [sys.executable, "-B", str(source)]


def _native(
    name: str, compilers: list[str], *flags: str
) -> Callable[[Path, bytes, Path], list[str]]:
    def build(source: Path, code: bytes, folder: Path) -> list[str]:
        _write_utf8(folder / name, code)
        headers = [] if name.endswith(".rs") else ["-DONLINE_JUDGE", "-iquote", str(source.parent)]
        _compile(folder, _tool(source, *compilers), name, "-o", EXECUTABLE, *headers, *flags)
        return [str(folder / EXECUTABLE)]

    return build


def _java(source: Path, code: bytes, folder: Path) -> list[str]:
    javac, java = _tool(source, "javac"), _tool(source, "java")
    # The file must be named for its public class, whatever it was saved as.
    text = _write_utf8(folder / "Main.java", code)
    bare = re.sub(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', " ", text, flags=re.DOTALL)
    name = "Main"
    for public in re.finditer(r"\bpublic\s+(?:final\s+)?class\s+([\w$]+)", bare):
        if bare.count("{", 0, public.start()) == bare.count("}", 0, public.start()):
            name = public[1]
    (folder / "Main.java").rename(folder / f"{name}.java")
    _compile(folder, javac, "-encoding", "UTF-8", "-d", ".", f"{name}.java")

    # In a class file, these bytes are the name of a method `main`.
    mains = [path for path in folder.rglob("*.class") if b"\x01\x00\x04main" in path.read_bytes()]
    if not mains:
        raise CompileError("no class has a main method")
    main = min(mains, key=lambda path: (path.stem != name, path))
    main_class = ".".join(main.relative_to(folder).with_suffix("").parts)
    return [java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", "-cp", ".", main_class]


def _javascript(source: Path, code: bytes, folder: Path) -> list[str]:
    node = _tool(source, "node")
    _write_utf8(folder / "main.js", code)
    _compile(folder, node, "--check", "main.js")
    return [node, "main.js"]


BUILDERS: dict[str, Callable[[Path, bytes, Path], list[str]]] = {
    ".py": _python,
    ".c": _native("main.c", ["gcc", "clang", "cc"], "-O2", "-std=gnu11", "-lm"),
    ".cpp": _native("main.cpp", ["g++", "clang++", "c++"], "-O2", "-std=gnu++17"),
    ".java": _java,
    ".rs": _native("main.rs", ["rustc"], "-O", "--edition=2021"),
    ".js": _javascript,
}
