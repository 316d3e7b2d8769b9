"""JavaScript, on Node."""

import os
import re
import shutil
import sys
from collections.abc import Iterator

from snake_dummy._check.languages.building import HOSTS, Build, BuildDir, is_the_tool_itself
from snake_dummy._check.languages.edits import replaced
from snake_dummy._check.languages.helpers import helpers_folder
from snake_dummy._check.languages.language import (
    Code,
    Language,
    Links,
    Opening,
    Print,
    Spelling,
)
from snake_dummy._check.languages.syntax import LIKE_C, Grammar, Role, Syntax
from snake_dummy._check.process.sandbox import Needs, toolchain_of

# In KB, and under what the system gives: a fixed 8 MB on Windows, at most 65,520 KB on macOS.
STACK = {"win32": 7500, "darwin": 60_000}.get(sys.platform, 65_536)
SETTINGS = {"OPENSSL_CONF": os.devnull}  # Node stops if it may not read the system's


def _build(build_dir: BuildDir) -> Build:
    node = _node(build_dir)
    source = str(build_dir.folder / build_dir.write("main.js"))
    build_dir.compile(node, "--check", source, settings=SETTINGS)
    if build_dir.code.syntax.find("import"):
        # A Node that takes it for an ES module has checked it no further, unless it is named as
        # one.
        (build_dir.folder / "package.json").write_text('{"type": "module"}')
        build_dir.compile(node, "--check", source, settings=SETTINGS)
    deep = [node, f"--stack-size={STACK}"]
    return Build(
        [*deep, "--require", str(HOSTS / "as_on_the_judge.cjs"), source],
        [*deep, str(HOSTS / "node.cjs"), source],
        SETTINGS | {"SNAKE_DUMMY_NEIGHBOURS": helpers_folder(build_dir)},
        r"\bmain\.js:(\d+)",
        stack=128,
    )


def _node(build_dir: BuildDir) -> str:
    node = build_dir.tool("node")
    if not is_the_tool_itself(node):
        node = shutil.which(build_dir.ask(node, "--print", "process.execPath").output) or node
    build_dir.allow(toolchain_of(node).plus(Needs((HOSTS,))))
    return node


def _is_whole(syntax: Syntax) -> bool:
    modules = {(node.string or "").removeprefix("node:") for node in syntax.find("string")}
    reads = bool({"fs", "readline"} & modules or syntax.named("stdin"))
    return reads and bool(syntax.named("log", "stdout"))


def _links(code: Code) -> Links:
    strings = (node.string or "" for node in code.syntax.find("string"))
    modules = [
        re.sub(r"\.[cm]?js$", "", path) for path in strings if path.startswith(("./", "../"))
    ]
    ends = ".js", ".cjs", ".mjs", "/index.js"
    return Links(False, tuple(module + end for module in modules for end in ends))


def _prints(syntax: Syntax) -> Iterator[Print]:
    quiet = {"console.log": "console.error", "process.stdout": "process.stderr"}
    for member in syntax.find("member"):
        if member.code in quiet:
            call = next(member.around("call"), member)
            yield Print(
                call if call.start == member.start else member,
                replaced(member, quiet[member.code]),
                "console.log({})",
            )


def _opens(syntax: Syntax) -> Iterator[Opening]:
    for call in syntax.calls(r"(?s)(.*\.)?(readFileSync|readFile|createReadStream)"):
        for path in call.arguments[:1]:
            yield Opening(call, path, standard=replaced(path, '"/dev/stdin"'))
    for call in syntax.calls(r"(?s)(.*\.)?(write|append)FileSync"):
        yield from (Opening(call, path, True, replaced(path, "1")) for path in call.arguments[:1])


ROLES: dict[Role, str] = {
    "import": "import_statement export_statement",
    "class": "class_declaration",
    "function": "function_declaration function_expression arrow_function method_definition",
    "block": "program statement_block switch_case switch_default",
    "loop": "for_in_statement",
    "assignment": "augmented_assignment_expression variable_declarator",
    "call": "new_expression",
    "arguments": "arguments",
    "index": "subscript_expression",
    "member": "member_expression",
    "sequence": "array array_pattern",
    "name": "property_identifier shorthand_property_identifier"
    " shorthand_property_identifier_pattern",
    "number": "number",
    "group": "template_substitution",
    "string": "string template_string regex",
}
LANGUAGES = [
    Language(
        suffixes=("js",),
        names=("javascript", "node", "nodejs", "node.js"),
        build=_build,
        hello="console.log(9)",
        grammar=Grammar("tree_sitter_javascript", (LIKE_C, ROLES)),
        is_whole=_is_whole,
        begins=r"""const |let |var |function |import |["']use strict""",
        starts_slowly=True,
        out_of_memory="heap out of memory",
        file_not_found=r"ENOENT.*, open",
        noise=r"\s+at (?!.*main\.js).*(?:node:|\.cjs:)[^{\n]*$|Node\.js v\d",
        prints=_prints,
        opens=_opens,
        links=_links,
        spelling=Spelling(
            removals={
                "has": ("{all}.delete({item})",),
                "in": ("delete {all}[{item}]",),
                **dict.fromkeys(
                    ("includes", "indexOf"), ("{all}.splice({all}.indexOf({item}), 1)",)
                ),
                **dict.fromkeys(
                    ("some", "find", "findIndex"), ("{all}.splice({all}.findIndex({item}), 1)",)
                ),
            },
            to_number="Number({})",
        ),
    )
]
