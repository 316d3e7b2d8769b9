"""Rust."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from snake_dummy._check.languages.building import EXECUTABLE, Build, BuildDir, linked_stack
from snake_dummy._check.languages.edits import Change
from snake_dummy._check.languages.language import (
    Language,
    Opening,
    Print,
)
from snake_dummy._check.languages.syntax import LIKE_C, Grammar, Role, Syntax
from snake_dummy._check.process.sandbox import toolchain_of


def _build(build_dir: BuildDir) -> Build:
    rustc = _rustc(build_dir)
    source = build_dir.write("main.rs")
    uses_msvc = sys.platform == "win32" and "msvc" in build_dir.compile(rustc, "-vV").output
    stack = [f"-Clink-arg={flag}" for flag in linked_stack(build_dir.megabytes, uses_msvc)]
    build_dir.compile(rustc, source, "-o", EXECUTABLE, "-O", "--edition=2021", *stack)
    return Build(
        [build_dir.executable()],
        thrown_at=r"panicked at .*main\.rs:(\d+)",
        stack=build_dir.megabytes,
    )


def _rustc(build_dir: BuildDir) -> str:
    """The compiler behind rustup's stand-in. It needs its toolchain, and the system's linker."""
    on_path = build_dir.tool("rustc")
    sysroot = build_dir.ask(on_path, "--print", "sysroot").output
    rustc = shutil.which("rustc", path=Path(sysroot, "bin")) if sysroot else None
    for tool in filter(None, [rustc or on_path, shutil.which("cc")]):
        build_dir.allow(toolchain_of(tool))
    return rustc or on_path


def _prints(syntax: Syntax) -> Iterator[Print]:
    for call in syntax.calls("print(ln)?!"):
        yield Print(call, (Change(call.start, call.start, "e"),))


def _opens(syntax: Syntax) -> Iterator[Opening]:
    for call in syntax.calls(r"(\w+::)*(File::open|(?<!io::)read_to_string)"):
        yield from (Opening(call, path) for path in call.arguments[:1])


ROLES: dict[Role, str] = {
    "call": "macro_invocation",
    "arguments": "arguments token_tree",
    "string": "raw_string_literal char_literal",
}
LANGUAGES = [
    Language(
        suffixes=("rs",),
        names=("rust",),
        build=_build,
        hello='fn main() { println!("9"); }',
        grammar=Grammar("tree_sitter_rust", (LIKE_C, ROLES)),
        is_whole=lambda syntax: any(name.is_followed_by(r"\(") for name in syntax.named("main")),
        begins=r"use |fn |const |struct ",
        noise="note: run with `RUST_BACKTRACE",
        prints=_prints,
        opens=_opens,
    )
]
