"""Python: a script, or a function that is called with each case."""

import ast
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
from functools import cache, lru_cache
from pathlib import Path

from snake_dummy._check.languages.language import (
    HOSTS,
    STRING,
    Build,
    BuildDir,
    Code,
    CompileError,
    Language,
    Recorder,
    stem,
)
from snake_dummy._check.languages.neighbours import helpers_folder, neighbours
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
_ONE_PARSE_AT_A_TIME = threading.Lock()  # the filter of warnings is the whole process's


def _build(build_dir: BuildDir) -> Build:
    code = build_dir.code
    tree = _parsed(code.text, code.name)
    used = _imported(tree)
    helpers = (parsed(other.text) for other in neighbours(code) if stem(other) in used)
    is_script = _reads_input(tree) or (
        not used <= sys.stdlib_module_names
        and _does_something(tree)
        and any(_reads_input(helper) for helper in helpers if helper)
    )
    entry = None if is_script else _entry(tree)
    findings: list[Finding] = [ImportsThePackage()] * ("snake_dummy" in used)
    if entry:
        findings.append(CalledAsFunction(entry, entry.rpartition(".")[2] not in ENTRIES))
    elif idle := _never_called(tree):
        findings.append(NeverCalled(idle))

    # The copy is UTF-8, whatever the original declared.
    text = re.sub(r"\A((?:.*\n)??[ \t\f]*#.*?coding)[:=]", r"\1 ", code.text)
    name = build_dir.write(
        code.name if re.fullmatch(r"[\w .-]+", code.name, re.ASCII) else "main.py", text
    )
    build_dir.allow(_installation())
    python = [sys.executable, "-BP", str(HOSTS / "python.py")]
    arguments = [str(build_dir.folder / name), helpers_folder(build_dir, code.text), entry or ""]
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
    """It would look for the user's own packages in its HOME, which is the folder of its run."""
    settings = {"PYTHONUSERBASE": site.getuserbase(), "PYTHONHOME": os.environ.get("PYTHONHOME")}
    if not site.ENABLE_USER_SITE:
        del settings["PYTHONUSERBASE"]
    return {name: value for name, value in settings.items() if value}


def _uses(text: str) -> Iterator[str]:
    """Each module that it imports, and the whole of each package."""
    tree = parsed(text)
    for name in _imported(tree) - sys.stdlib_module_names - {""} if tree else ():
        yield from (f"{name}.py", f"{name}/**/*.py")


def _recorded(build_dir: BuildDir, first: Build) -> Build:
    build = _build(build_dir)
    return build._replace(argv=[*build.argv, "record"], host=build.host and [*build.host, "record"])


def _parsed(text: str, name: str) -> ast.Module:
    try:
        with _ONE_PARSE_AT_A_TIME, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Some errors, such as a `break` outside a loop, are found only by compiling. The
            # brackets keep Python from quoting a file of that name in the current folder.
            compile(text, "<solution>", "exec", dont_inherit=True)
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        said = "".join(traceback.format_exception_only(error)).replace("<solution>", name)
        raise CompileError(said.strip(), getattr(error, "lineno", None)) from None


@lru_cache(64)
def parsed(text: str) -> ast.Module | None:
    """None if it is not Python."""
    with suppress(CompileError):
        return _parsed(text, "")
    return None


def _imported(tree: ast.AST) -> set[str]:
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return {module.partition(".")[0] for module in modules}


def _names(tree: ast.AST) -> Iterator[str]:
    """Every variable, attribute and imported name that it mentions."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.alias):
            yield node.name


def _reads_input(tree: ast.AST) -> bool:
    """A variable that is only called `open` or `input` reads nothing."""
    nodes = list(ast.walk(tree))
    calls = [(_last_name(node.func), node) for node in nodes if isinstance(node, ast.Call)]
    opens_to_read = any(
        name in ("open", "read", "fdopen", "FileIO")
        and not re.search(r"'[wax][bt+]*'", ast.unparse(call))
        for name, call in calls
    )
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    sources = {"input", "stdin", "__stdin__", "fileinput"} - parameters
    is_set = any(
        isinstance(n, ast.Name) and n.id == "input" and type(n.ctx) is ast.Store for n in nodes
    )
    if is_set and not any(name == "input" for name, _ in calls):
        sources.discard("input")
    passes_it_on = "input" in parameters and any("input" in _names(s) for s in _statements(tree))
    return bool(sources & {*_names(tree)}) or passes_it_on or opens_to_read


def _last_name(node: ast.AST) -> str | None:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", None)


def _statements(tree: ast.AST) -> list[ast.AST]:
    """Those at the top, other than definitions."""
    return [
        s for s in ast.iter_child_nodes(tree) if not isinstance(s, ast.FunctionDef | ast.ClassDef)
    ]


def _does_something(tree: ast.Module) -> bool:
    """Whether, when run, it could print: it does so itself, or uses what it defines or imports."""
    defined = {s.name for s in tree.body if isinstance(s, ast.FunctionDef | ast.ClassDef)}
    used = {name for statement in _statements(tree) for name in _names(statement)}
    return bool(used & {"print", "write", "stdout", "exec", *defined})


def _entry(tree: ast.Module) -> str | None:
    """The function to call with (n, apples, turns), as an expression."""

    def takes(function: ast.stmt, count: int) -> bool:
        if not isinstance(function, ast.FunctionDef):
            return False
        count -= any("staticmethod" in _names(mark) for mark in function.decorator_list)
        most = len(function.args.posonlyargs + function.args.args)
        return most - len(function.args.defaults) <= count <= most

    found = {s.name: s.name for s in tree.body if isinstance(s, ast.FunctionDef) and takes(s, 3)}
    for owner in tree.body:
        if isinstance(owner, ast.ClassDef) and owner.name == "Solution":
            methods = [s.name for s in owner.body if isinstance(s, ast.FunctionDef) and takes(s, 4)]
            found = {name: f"Solution().{name}" for name in methods if name != "__init__"} | found
    usual = [found[name] for name in ENTRIES if name in found]
    return usual[0] if usual else found.popitem()[1] if len(found) == 1 else None


def _never_called(tree: ast.Module) -> str | None:
    """The function that should have been, if the script calls none."""
    mentioned = {*_names(tree)}
    idle = [s.name for s in tree.body if isinstance(s, ast.FunctionDef) and s.name not in mentioned]
    return None if _does_something(tree) or not idle else "main" if "main" in idle else idle[-1]


def _is_whole(text: str) -> bool:
    if not (tree := parsed(text)):
        return False
    # A few lines that only show how to call a solution have neither a loop nor a function.
    has_logic = any(
        isinstance(node, ast.While | ast.For | ast.FunctionDef) for node in ast.walk(tree)
    )
    return has_logic and (
        bool({"print", "write"} & {*_names(tree)}) if _reads_input(tree) else bool(_entry(tree))
    )


def _serves(helper: Code, other: Code) -> bool:
    if stem(helper) not in other.text:  # which spares parsing each file for every other
        return False
    tree = parsed(helper.text)
    user = parsed(other.text)
    if not user or stem(helper) not in _imported(user) - sys.stdlib_module_names:
        return False
    return not (tree and _reads_input(tree) and _does_something(tree))


_SUM = r"[^#%]*[\w\])]\s*[-+][^#%]*(?:#|$)"  # with a remainder, it is a direction
ASSIGNS = re.compile(rf"(?:^|:)\s*([\w., ]+?)\s*(?:[-+]=|=(?!=){_SUM})")
APPENDS = re.compile(rf"([\w.]+)\.(append\(|appendleft\(|insert\(0,){_SUM}")


def _sums(line: str) -> list[tuple[str, int | None]]:
    sums: list[tuple[str, int | None]] = []
    for statement in line.split(";"):
        if found := APPENDS.search(statement):
            sums.append((found[1], -1 if found[2] == "append(" else 0))
        elif found := ASSIGNS.search(statement):
            sums += [(name.strip(), None) for name in found[1].split(",")]
    return sums


PYTHON = Language(
    suffixes=("py",),
    names=("python", "pypy"),
    build=_build,
    hello="print(9)",
    is_whole=_is_whole,
    begins=r"\w",  # prose does not parse, so `is_whole` is enough
    comments_and_strings=rf"""#[^\n]*|(?s:"{{3}}.*?"{{3}}|'{{3}}.*?'{{3}})|{STRING}""",
    out_of_memory=r"\bMemoryError",
    file_not_found="FileNotFoundError",
    opens="open|Path",
    sends_output_to_a_file={r"sys\.stdout\s*=\s*open\(.*": "pass"},
    prints={
        r"\b(?:p?print|sys\.stdout\.write)\(": "(lambda *_, **__: None)(",
        rf"\binput\(\s*f?(?:{STRING})\s*\)": "input()",
    },
    serves=_serves,
    uses=_uses,
    recorder=Recorder(_recorded, r"\[{a}\]\[{b}\]|(?<![\w\]])[(\[]{a},{b}[)\]]", _sums),
)
LANGUAGES = [PYTHON]
