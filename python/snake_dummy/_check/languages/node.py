"""JavaScript, on Node."""

import re
import sys

from snake_dummy._check.languages.language import (
    HOSTS,
    Build,
    BuildDir,
    Code,
    Language,
    has,
    stem,
    with_stack,
)

# In KB, and under what the system gives: a fixed 8 MB on Windows, at most 65,520 KB on macOS.
STACK = {"win32": 7500, "darwin": 60_000}.get(sys.platform, 65_536)


def _build(build_dir: BuildDir) -> Build:
    node = build_dir.tool("node")
    source = str(build_dir.folder / build_dir.write("main.js"))
    build_dir.compile(node, "--check", source)
    if re.search(
        r"(?m)^\s*(?:import\b(?!\s*\()|export\b)", build_dir.code.language.bare(build_dir.code.text)
    ):
        # A Node that takes it for an ES module has checked it no further, unless it is named as
        # one.
        (build_dir.folder / "package.json").write_text('{"type": "module"}')
        build_dir.compile(node, "--check", source)
    deep = with_stack(128, node, f"--stack-size={STACK}")
    return Build(
        [*deep, "--require", str(HOSTS / "as_on_the_judge.cjs"), source],
        [*deep, str(HOSTS / "node.cjs"), source],
        {"SNAKE_DUMMY_NEIGHBOURS": build_dir.code.folder},
        r"\bmain\.js:(\d+)",
    )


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
    )
]
