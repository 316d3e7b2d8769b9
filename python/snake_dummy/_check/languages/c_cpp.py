"""C and C++."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from snake_dummy._check.languages.building import (
    DEFINED,
    EXECUTABLE,
    HOSTS,
    Build,
    BuildDir,
    CompileError,
    linked_stack,
)
from snake_dummy._check.languages.edits import Change, Edit, joined, removed, replaced
from snake_dummy._check.languages.helpers import (
    compile_with_helpers,
    helpers_folder,
    one_file,
)
from snake_dummy._check.languages.language import (
    Code,
    Language,
    Links,
    Opening,
    Print,
    Repair,
    Sanitizer,
    Spelling,
    has_a_mode_to_write,
)
from snake_dummy._check.languages.syntax import LIKE_C, Grammar, Node, Role, Syntax
from snake_dummy._check.process.runs import Run
from snake_dummy._check.process.sandbox import Needs, toolchain_of
from snake_dummy._check.report.findings import (
    CompilerWarning,
    CppInC,
    Finding,
    LibraryName,
    MicrosoftFunction,
    PrecompiledHeader,
)

COMPILERS = {"c": ["gcc", "clang", "cc"], "cpp": ["g++", "clang++", "c++"]}
# The judge's GCC only warns of these, where GCC 14 and clang 16 refuse them.
OLD_C = [
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "return-type",
]
STANDARDS = {
    "c": [["-std=gnu11", "-fpermissive", *(f"-Wno-error={name}" for name in OLD_C)]],
    "cpp": [["-std=gnu++2a"], ["-std=gnu++17"]],  # GCC 9 knows C++20 only as 2a
}
# Only warnings that nearly always mean a fault.
WARNINGS = ["return-type", "uninitialized", "array-bounds", "format", "empty-body"]
WARNING = re.compile(
    rf"^main\.\w+:(\d+):\d+: warning: (.*) \[-W(?:{'|'.join(WARNINGS)}|aggressive.*|div-by.*)=?\]",
    re.MULTILINE,
)
MISSING = r"undefined reference to .(?:\w+::)*(\w+)|\"_?(?:\w+::)*(\w+)\S*.*\", referenced from"
MICROSOFTS = r"\b(?:f?scanf|printf|fopen|freopen)_s\b"
LIBRARY_NAME = (
    r"(\w+)(?: \[\w+\])*' redeclared as different kind|redefinition of '(\w+)' as different kind"
)
CODE_FILE = r"(?i).+\.(?:h|hh|hpp|hxx|inc|inl|tpp|c|cc|cpp|cxx)"


def _build(build_dir: BuildDir, flags: Sequence[str] = ("-O2",)) -> Build:
    code = build_dir.code
    key = build_dir.code.language.suffixes[0]
    compiler = build_dir.tool(*COMPILERS[key])
    build_dir.allow(toolchain_of(compiler).plus(Needs((HOSTS / "include",))))
    argv = [compiler, build_dir.write(f"main.{key}"), "-o", EXECUTABLE, *flags]
    argv += [f"-D{name}" for name in DEFINED] + [f"-W{name}" for name in WARNINGS]
    argv += ["-Wno-unused-result", *linked_stack(build_dir.megabytes)]
    for folder in filter(None, [helpers_folder(build_dir), str(HOSTS / "include")]):
        argv += ["-idirafter", folder]

    def compile_with(others: list[str]) -> Run:
        errors = []
        for standard in STANDARDS[key]:
            try:
                return build_dir.compile(*argv, *others, *standard, "-lm", settings={"LC_ALL": "C"})
            except CompileError as error:
                if re.search(MISSING, str(error)):  # it compiled, and only failed to link
                    raise
                errors.append(error)
        raise errors[0]

    run, helpers = compile_with_helpers(build_dir, compile_with, MISSING)
    included = [path.string for path in _includes(code.syntax) if path.string and code.folder]
    beside = [name for name in included if Path(code.folder, name).exists()]
    findings: list[Finding] = [*one_file([*beside, *(helper.name for helper in helpers)])]
    warned = list(dict.fromkeys(WARNING.findall(run.errors)))[:3]
    findings += [CompilerWarning(int(line), text) for line, text in warned]
    # MinGW has these functions. A source that mentions one in a directive has seen to it.
    directives = (n.text.partition("\n")[0] for n in code.syntax.nodes if "preproc" in n.kind)
    if code.syntax.calls(MICROSOFTS) and not re.search(
        rf"{MICROSOFTS}|_MSC_VER|_WIN32", " ".join(directives)
    ):
        findings.append(MicrosoftFunction())
    return Build([build_dir.executable()], findings=tuple(findings), stack=build_dir.megabytes)


def _includes(syntax: Syntax) -> list[Node]:
    return [path for line in syntax.find("import") if (path := line.part("path"))]


def _has_a_main(syntax: Syntax) -> bool:
    """Whether it has a `main` that is not Java's."""
    return any(name.is_followed_by(r"\((?!.*String)") for name in syntax.named("main"))


def _links(code: Code) -> Links:
    """A header stands for the source of the same name too."""
    syntax = code.syntax
    headers = [
        path.text[1:-1] for path in _includes(syntax) if re.fullmatch(CODE_FILE, path.text[1:-1])
    ]
    sources = [
        f"{os.path.splitext(name)[0]}.{end}" for name in headers for end in code.language.suffixes
    ]
    defined = {name.text for function in syntax.find("function") if (name := function.name)}
    used = {name.text for name in syntax.find("name")}
    return Links(code.is_whole, (*headers, *sources), frozenset(defined), frozenset(used))


def _prints(syntax: Syntax) -> Iterator[Print]:
    for call in syntax.calls("(std::)?(printf|puts)"):
        quiet = "fprintf(stderr, " if call.callee.endswith("printf") else "("
        silenced = (Change(call.start, (call.argument_list or call).start + 1, quiet),)
        yield Print(call, silenced, 'printf("%d\\n", {})')
    for stream in syntax.named("cout"):
        if stream.is_followed_by("<<"):
            chain = [node for node in stream.around("binary") if node.operator == "<<"]
            whole = chain[-1] if chain else stream
            form = whole.text.partition("<<")[0].strip() + ' << {} << "\\n"'
            yield Print(whole, replaced(stream, "cerr"), form)


def _opens(syntax: Syntax) -> Iterator[Opening]:
    for call in syntax.calls("(std::)?f(re)?open"):
        writes = has_a_mode_to_write(call)
        standard = replaced(call, "stdout" if writes else "stdin")
        if "freopen" in call.callee and call.parent is call.statement:
            standard = removed(call.statement)
        yield from (Opening(call, path, writes, standard) for path in call.arguments[:1])
    for call in syntax.calls("(std::)?tmpfile"):
        yield Opening(call, call, writes=True, moved='fopen("{}", "w+")')
    for kind in syntax.named("ifstream", "ofstream", "fstream"):
        for declarator in kind.statement.children[1:]:
            yield from _opens_a_stream(kind, declarator)


def _opens_a_stream(kind: Node, declarator: Node) -> Iterator[Opening]:
    """A stream is given its file where it is declared, or by its method `open`."""
    name, *given = declarator.children or [declarator]
    variable = re.escape(name.text)
    opens = [call for call in kind.syntax.calls(rf"{variable}\.open") if call.argument_list]
    call, listed = (opens[0], opens[0].argument_list) if opens else (declarator, [*given, None][0])
    if not (listed and listed.children):
        return
    writes = kind.text == "ofstream" or "ios::out" in listed.code
    scope = "std::" * kind.statement.text.startswith("std::")
    stream, standard = ("ostream", "cout") if writes else ("istream", "cin")
    alias = f"{scope}{stream}& {name.text} = {scope}{standard};"
    declared = removed(kind.statement) if name.text == standard else replaced(kind.statement, alias)
    of_a_file = kind.syntax.calls(rf"{variable}\.(open|close)")
    edit = declared + joined(removed(each.statement) for each in of_a_file)
    yield Opening(call, listed.children[0], writes, edit)


def _repair(code: Code, error: str) -> Repair | None:
    syntax = code.syntax
    if re.search(r"error.*(?:pch|stdafx)\.h", error):
        lines = [line for line in syntax.find("import") if re.search(r"(pch|stdafx)\.h", line.text)]
        return Repair(PrecompiledHeader(), joined(replaced(line, "") for line in lines))
    if re.search(MICROSOFTS, error):
        return Repair(MicrosoftFunction(), _with_standard_functions(syntax))
    if code.language is C and re.search(
        r"error.*(?:iostream|cstdio|vector|deque|queue|algorithm|stdc\+\+|using)", error
    ):
        return Repair(CppInC(), language=CPP)
    if clash := re.search(LIBRARY_NAME, error):
        name = clash[1] or clash[2]
        return Repair(LibraryName(name), _renamed(syntax, name, f"my_{name}"))
    return None


def _with_standard_functions(syntax: Syntax) -> Edit:
    edit: Edit = ()
    for name in "scanf", "fscanf", "printf":
        edit += _renamed(syntax, f"{name}_s", name)
    for call in syntax.calls("freopen_s"):  # its first argument is a place for its result
        edit += replaced(call, f"freopen({', '.join(each.text for each in call.arguments[1:])})")
    return edit


def _renamed(syntax: Syntax, old: str, new: str) -> Edit:
    """Renames it, in macros too. The library's own, as in `std::time`, stays."""
    own = [n for n in syntax.named(old) if n.parent and n.parent.kind != "qualified_identifier"]
    macros = [node for node in syntax.nodes if node.kind == "preproc_arg"]
    return joined(replaced(n, re.sub(rf"\b{old}\b", new, n.text)) for n in [*own, *macros])


def _sanitized(build_dir: BuildDir) -> Build:
    flags = ["-O0", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    settings = {
        "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:print_legend=0:malloc_context_size=0",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    build = _build(build_dir, [*flags, "-D_GLIBCXX_ASSERTIONS"])
    return build._replace(settings=settings, thrown_at=r"\bmain\.c(?:pp)?:(\d+)")


def _complaint(errors: str) -> str | None:
    for pattern, form in (
        (r"runtime error: (.*)", "{}"),
        (r"Assertion '(.*)' failed", "assertion '{}' failed"),
        (r"ERROR: AddressSanitizer: (?!ABRT|stack-overflow)([\w-]+)", "{}"),
    ):
        if said := re.search(pattern, errors):
            return form.format(re.sub(r"0x[0-9a-f]{6,}", "0x...", said[1]))[
                :200
            ]  # the same each run
    return None


ROLES: dict[Role, str] = {
    "import": "preproc_include",
    "class": "class_specifier struct_specifier",
    "function": "function_definition",
    "block": "translation_unit compound_statement case_statement"
    " preproc_if preproc_ifdef preproc_else",
    "loop": "for_range_loop",
    "assignment": "init_declarator",
    "index": "subscript_expression",
    "member": "field_expression",
    "sequence": "initializer_list",
    "group": "condition_clause subscript_argument_list",
    "number": "number_literal",
    "string": "char_literal raw_string_literal",
}
SPELLING = Spelling(
    true="1",  # C has no `true` without a header
    removals={
        **dict.fromkeys(("count", "find", "contains"), ("{all}.erase({item})",)),
        **dict.fromkeys(
            ("count()", "find()"), ("{all}.erase(find({all}.begin(), {all}.end(), {item}))",)
        ),
    },
)
_like_c = partial(
    Language,
    build=_build,
    hello='#include <stdio.h>\nint main() { puts("9"); }',
    is_whole=_has_a_main,
    prints=_prints,
    opens=_opens,
    repair=_repair,
    links=_links,
    spelling=SPELLING,
    sanitizer=Sanitizer(_sanitized, _complaint),
)
C = _like_c(suffixes=("c",), names=(), grammar=Grammar("tree_sitter_c", (LIKE_C, ROLES)))
CPP = _like_c(
    suffixes=("cpp", "cc", "cxx"),
    names=("c++",),
    grammar=Grammar("tree_sitter_cpp", (LIKE_C, ROLES)),
    begins=r"#\s*(?:include|define|pragma)",
    or_else="c",
    spelling=SPELLING._replace(true="true"),
    out_of_memory="std::bad_alloc",
)
LANGUAGES = [C, CPP]
