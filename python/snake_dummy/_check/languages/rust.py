"""Rust."""

import sys

from snake_dummy._check.languages.language import (
    EXECUTABLE,
    Build,
    BuildDir,
    Language,
    has,
    linked_stack,
    with_stack,
)


def _build(build_dir: BuildDir) -> Build:
    rustc = build_dir.tool("rustc")
    source = build_dir.write("main.rs")
    uses_msvc = sys.platform == "win32" and "msvc" in build_dir.compile(rustc, "-vV").output
    stack = [f"-Clink-arg={flag}" for flag in linked_stack(build_dir.megabytes, uses_msvc)]
    build_dir.compile(rustc, source, "-o", EXECUTABLE, "-O", "--edition=2021", *stack)
    program = with_stack(build_dir.megabytes, str(build_dir.folder / EXECUTABLE))
    return Build(
        program, settings={"RUST_BACKTRACE": None}, thrown_at=r"panicked at .*main\.rs:(\d+)"
    )


LANGUAGES = [
    Language(
        suffixes=("rs",),
        names=("rust",),
        build=_build,
        hello='fn main() { println!("9"); }',
        is_whole=has(r"\bfn\s+main\s*\("),
        begins=r"use |fn |const |struct ",
        noise="note: run with `RUST_BACKTRACE",
        opens=r"File::open|read_to_string",
        prints={r"\bprint(?=(?:ln)?!)": "eprint"},
    )
]
