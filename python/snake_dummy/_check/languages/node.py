"""JavaScript, on Node."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterator

from snake_dummy._check.languages.language import (
    HOSTS,
    Build,
    BuildDir,
    Code,
    Language,
    has,
    is_the_tool_itself,
    stem,
)
from snake_dummy._check.languages.neighbours import helpers_folder
from snake_dummy._check.process.sandbox import Needs, toolchain_of

# In KB, and under what the system gives: a fixed 8 MB on Windows, at most 65,520 KB on macOS.
STACK = {"win32": 7500, "darwin": 60_000}.get(sys.platform, 65_536)
SETTINGS = {"OPENSSL_CONF": os.devnull}  # Node stops if it may not read the system's


def _build(build_dir: BuildDir) -> Build:
    node = _node(build_dir)
    source = str(build_dir.folder / build_dir.write("main.js"))
    build_dir.compile(node, "--check", source, settings=SETTINGS)
    if re.search(
        r"(?m)^\s*(?:import\b(?!\s*\()|export\b)", build_dir.code.language.bare(build_dir.code.text)
    ):
        # A Node that takes it for an ES module has checked it no further, unless it is named as
        # one.
        (build_dir.folder / "package.json").write_text('{"type": "module"}')
        build_dir.compile(node, "--check", source, settings=SETTINGS)
    deep = [node, f"--stack-size={STACK}"]
    return Build(
        [*deep, "--require", str(HOSTS / "as_on_the_judge.cjs"), source],
        [*deep, str(HOSTS / "node.cjs"), source],
        SETTINGS | {"SNAKE_DUMMY_NEIGHBOURS": helpers_folder(build_dir, build_dir.code.text)},
        r"\bmain\.js:(\d+)",
        stack=128,
    )


def _node(build_dir: BuildDir) -> str:
    node = build_dir.tool("node")
    if not is_the_tool_itself(node):
        node = shutil.which(build_dir.ask(node, "--print", "process.execPath").output) or node
    build_dir.allow(toolchain_of(node).plus(Needs((HOSTS,))))
    return node


def _uses(text: str) -> Iterator[str]:
    for path in re.findall(r"""["'`](\.\.?/[^"'`\n]*?)(?:\.[cm]?js)?["'`]""", text):
        yield from (glob.escape(path) + end for end in (".js", ".cjs", ".mjs", "/index.js"))


def _serves(helper: Code, other: Code) -> bool:
    return bool(re.search(rf"""["']\./{re.escape(stem(helper))}(?:\.js)?["']""", other.text))


LANGUAGES = [
    Language(
        suffixes=("js",),
        names=("javascript", "node", "nodejs", "node.js"),
        build=_build,
        hello="console.log(9)",
        is_whole=has(
            r"""(?s)\A(?=.*["'](?:node:)?(?:fs|readline)["']|.*process\.stdin).*(?:console\.log|stdout)"""
        ),
        begins=r"""const |let |var |function |import |["']use strict""",
        starts_slowly=True,
        out_of_memory="heap out of memory",
        file_not_found=r"ENOENT.*, open",
        noise=r"\s+at (?!.*main\.js).*(?:node:|\.cjs:)[^{\n]*$|Node\.js v\d",
        opens="readFileSync|readFile|createReadStream",
        prints={r"\bconsole\.log\b": "console.error", r"\bprocess\.stdout\b": "process.stderr"},
        serves=_serves,
        uses=_uses,
    )
]
