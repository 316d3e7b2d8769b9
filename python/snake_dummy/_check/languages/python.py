"""Python: a script, or a function that is called with each case."""

import os
import re
import site
import sys
import sysconfig
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path

from snake_dummy._check.languages.building import HOSTS, Build, BuildDir, CompileError
from snake_dummy._check.languages.edits import removed, replaced
from snake_dummy._check.languages.helpers import helpers_folder, imported_files
from snake_dummy._check.languages.language import (
    Code,
    Language,
    Links,
    Opening,
    Print,
    Recorder,
    Spelling,
    has_a_mode_to_write,
)
from snake_dummy._check.languages.syntax import Grammar, Node, Role, Syntax
from snake_dummy._check.process.sandbox import Needs, matching, toolchain_of
from snake_dummy._check.report.findings import (
    CalledAsFunction,
    Finding,
    ImportsThePackage,
    NeverCalled,
)

ENTRIES = ("solve", "solution", "simulate")
# Python would otherwise vary its hashing, and read and print in the locale's encoding.
SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "PYTHONWARNINGS": "ignore"}
_ONE_AT_A_TIME = threading.Lock()  # the filter of warnings is the whole process's


def _build(build_dir: BuildDir) -> Build:
    code = build_dir.code
    _compile(code.text, code.name)
    syntax = code.syntax
    is_script = _reads_input(syntax) or (
        _does_something(syntax)
        and any(_reads_input(helper.syntax) for helper in imported_files(code).values())
    )
    entry = None if is_script else _entry(syntax)
    findings: list[Finding] = [ImportsThePackage()] * ("snake_dummy" in imported(syntax.root))
    if entry:
        findings.append(CalledAsFunction(entry, entry.rpartition(".")[2] not in ENTRIES))
    elif idle := _never_called(syntax):
        findings.append(NeverCalled(idle))

    # The copy is UTF-8, whatever the original declared.
    text = re.sub(r"\A((?:.*\n)??[ \t\f]*#.*?coding)[:=]", r"\1 ", code.text)
    name = build_dir.write(
        code.name if re.fullmatch(r"[\w .-]+", code.name, re.ASCII) else "main.py", text
    )
    build_dir.allow(_installation())
    python = [sys.executable, "-BP", str(HOSTS / "python.py")]
    arguments = [str(build_dir.folder / name), helpers_folder(build_dir), entry or ""]
    return Build(
        [*python, "once", *arguments],
        [*python, "serve", *arguments] if hasattr(os, "fork") else None,
        SETTINGS | _where_packages_lie(),
        rf'(?s).*File "[^"\n]*\b{re.escape(name)}", line (\d+)',
        call=entry,
        findings=tuple(findings),
    )


@cache
def _installation() -> Needs:
    """This Python and its installed packages, less any copy of ours."""
    packages = site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
    folders = tuple(map(Path, [sysconfig.get_path("stdlib"), *packages]))
    # Python reads this file beside itself or a folder up, if it is a virtual environment.
    environment = (folder / "pyvenv.cfg" for folder in Path(sys.executable).parents[:2])
    base = toolchain_of(os.path.join(sys.base_prefix, "bin", "python3"))
    return (
        toolchain_of(sys.executable)
        .plus(base)
        .plus(
            Needs(
                (HOSTS, *folders, *environment, *matching("/etc/python3*")),
                listable=folders,
                hidden=tuple(folder / "snake_dummy" for folder in folders),
            )
        )
    )


def _where_packages_lie() -> dict[str, str]:
    """Points it to the user's own packages, which it would look for in the folder of its run."""
    settings = {"PYTHONUSERBASE": site.getuserbase(), "PYTHONHOME": os.environ.get("PYTHONHOME")}
    if not site.ENABLE_USER_SITE:
        del settings["PYTHONUSERBASE"]
    return {name: value for name, value in settings.items() if value}


def _recorded(build_dir: BuildDir, first: Build) -> Build:
    build = _build(build_dir)
    return build._replace(argv=[*build.argv, "record"], host=build.host and [*build.host, "record"])


def _compile(text: str, name: str) -> None:
    try:
        with _ONE_AT_A_TIME, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # The brackets keep Python from quoting a file of that name in the current folder.
            compile(text, "<solution>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        said = "".join(traceback.format_exception_only(error)).replace("<solution>", name)
        raise CompileError(said.strip(), getattr(error, "lineno", None)) from None


def compiles(text: str) -> bool:
    with suppress(CompileError):
        _compile(text, "")
        return True
    return False


def imported(node: Node) -> set[str]:
    """The first name of each module that it imports."""
    lines = node.find("import")
    modules = (
        each for line in lines for each in line.children[: 1 if line.part("module_name") else None]
    )
    return {names[0].text for module in modules if (names := module.find("name"))}


def mentioned(*nodes: Node) -> set[str]:
    """Every variable, attribute and imported name in them, but none that is only being defined."""
    names = (name for node in nodes for name in node.find("name"))
    return {n.text for n in names if not (n.field == "name" or _is_a_parameter(n))}


def _is_a_parameter(name: Node) -> bool:
    return name.field != "value" and name.parent is not None and "parameter" in name.parent.kind


def _definitions(body: Node, role: Role) -> dict[str, Node]:
    nodes = (each.part("definition") or each for each in body.children)
    return {name.text: node for node in nodes if node.role == role and (name := node.name)}


def _statements(syntax: Syntax) -> list[Node]:
    """Gives the statements at the top, other than definitions."""
    top = syntax.root.children
    return [
        each for each in top if not (each.part("definition") or each.role in ("function", "class"))
    ]


def _reads_input(syntax: Syntax) -> bool:
    """A variable that is only called `open` or `input` reads nothing."""
    readers = syntax.calls(r"(?s)(.*\.)?(open|read|fdopen|FileIO)")
    parameters = {name.text for name in syntax.find("name") if _is_a_parameter(name)}
    sources = {"input", "stdin", "__stdin__", "fileinput"} - parameters
    targets = (
        target for node in syntax.find("assignment", "loop") if (target := node.part("left"))
    )
    if "input" in mentioned(*targets) and not syntax.calls(r"(.*\.)?input"):
        sources.discard("input")
    passes_it_on = "input" in parameters and "input" in mentioned(*_statements(syntax))
    opens_to_read = not all(map(has_a_mode_to_write, readers))
    return bool(sources & mentioned(syntax.root)) or passes_it_on or opens_to_read


def _does_something(syntax: Syntax) -> bool:
    """Whether, when run, it could print: it does so itself, or uses what it defines."""
    defined = {*_definitions(syntax.root, "function"), *_definitions(syntax.root, "class")}
    return bool(mentioned(*_statements(syntax)) & {"print", "write", "stdout", "exec", *defined})


def _entry(syntax: Syntax) -> str | None:
    """The function to call with (n, apples, turns), as an expression."""
    functions = _definitions(syntax.root, "function")
    found = {name: name for name in functions if _takes(functions[name], 3)}
    if (owner := _definitions(syntax.root, "class").get("Solution")) and (
        body := owner.part("body")
    ):
        methods = _definitions(body, "function")
        fitting = [name for name in methods if name != "__init__" and _takes(methods[name], 4)]
        found = {name: f"Solution().{name}" for name in fitting} | found
    usual = [found[name] for name in ENTRIES if name in found]
    return usual[0] if usual else found.popitem()[1] if len(found) == 1 else None


def _takes(function: Node, count: int) -> bool:
    marks = (
        function.parent.children[:-1] if function.parent and function.field == "definition" else []
    )
    count -= "staticmethod" in mentioned(*marks)
    listed = (function.part("parameters") or function).children
    by_position = [p for p in takewhile(lambda p: p.text[0] != "*", listed) if p.text != "/"]
    return sum(not each.part("value") for each in by_position) <= count <= len(by_position)


def _never_called(syntax: Syntax) -> str | None:
    """The function that should have been, if the script calls none."""
    used = mentioned(syntax.root)
    idle = [name for name in _definitions(syntax.root, "function") if name not in used]
    return None if _does_something(syntax) or not idle else "main" if "main" in idle else idle[-1]


def _is_whole(syntax: Syntax) -> bool:
    # A few lines that only show how to call a solution have neither a loop nor a function.
    if not (syntax.find("loop", "function") and compiles(syntax.text)):
        return False
    prints = bool({"print", "write"} & mentioned(syntax.root))
    return prints if _reads_input(syntax) else bool(_entry(syntax))


def _links(code: Code) -> Links:
    syntax = code.syntax
    modules = sorted(imported(syntax.root) - sys.stdlib_module_names)
    paths = tuple(path for name in modules for path in (f"{name}.py", name))
    return Links(_reads_input(syntax) and _does_something(syntax), paths)


def _prints(syntax: Syntax) -> Iterator[Print]:
    for call in syntax.calls(r"print|(pprint\.)?pprint|(sys\.)?stdout\.write"):
        yield Print(call, replaced(call.children[0], "(lambda *_, **__: None)"), "print({})")
    for call in syntax.calls("input"):
        if call.arguments:  # a prompt
            yield Print(call, replaced(call, "input()"))


def _opens(syntax: Syntax) -> Iterator[Opening]:
    for call in syntax.calls(r"(\w+\.)?(open|Path)"):
        for path in call.arguments[:1]:
            writes = has_a_mode_to_write(call)
            if call.parent and call.parent.children[0].code in ("sys.stdin", "sys.stdout"):
                standard = removed(call.statement)
            elif "sys" in mentioned(syntax.root) and call.callee == "open":
                standard = replaced(call, "sys.stdout" if writes else "sys.stdin")
            else:
                standard = replaced(path, "1" if writes else "0")
            yield Opening(call, path, writes, standard)


ROLES: dict[Role, str] = {
    "comment": "comment",
    "import": "import_statement import_from_statement",
    "class": "class_definition",
    "function": "function_definition",
    "block": "module block",
    "if": "if_statement elif_clause",
    "else": "else_clause",
    "loop": "for_statement while_statement",
    "exit": "break_statement return_statement raise_statement",
    "assignment": "assignment augmented_assignment",
    "call": "call",
    "arguments": "argument_list",
    "binary": "binary_operator boolean_operator comparison_operator",
    "not": "not_operator",
    "index": "subscript",
    "member": "attribute",
    "sequence": "tuple list expression_list pattern_list tuple_pattern list_pattern",
    "group": "parenthesized_expression interpolation",
    "name": "identifier",
    "number": "integer",
    "string": "string",
}
PYTHON = Language(
    suffixes=("py",),
    names=("python", "pypy"),
    build=_build,
    hello="print(9)",
    grammar=Grammar("tree_sitter_python", (ROLES,), has_braces=False),
    is_whole=_is_whole,
    begins="",  # prose does not compile, so `is_whole` is enough
    out_of_memory=r"\bMemoryError",
    file_not_found="FileNotFoundError",
    prints=_prints,
    opens=_opens,
    links=_links,
    spelling=Spelling(
        true="True",
        removals=dict.fromkeys(
            ("in", "not in", "count", "get"), ("{all}.remove({item})", "del {all}[{item}]")
        ),
        brackets=("()", "[]"),
        to_number="int({})",
    ),
    recorder=Recorder(_recorded, adds_at={"append": -1, "appendleft": 0, "insert": 0}),
)
LANGUAGES = [PYTHON]
