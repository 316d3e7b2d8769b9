"""C and C++."""

import glob
import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from snake_dummy._check.languages.language import (
    DEFINED,
    EXECUTABLE,
    HOSTS,
    Build,
    BuildDir,
    Code,
    CompileError,
    Language,
    Sanitizer,
    has,
    linked_stack,
)
from snake_dummy._check.languages.neighbours import (
    compile_with_neighbours,
    helpers_folder,
    one_file,
)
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
MICROSOFTS = r"\b(f?scanf|printf|fopen|freopen)_s\b"
LIBRARY_NAME = (
    r"(\w+)(?: \[\w+\])*' redeclared as different kind|redefinition of '(\w+)' as different kind"
)
INCLUDES_CODE = r'(?im)^\s*#\s*include\s*["<](.+?\.(?:h|hh|hpp|hxx|inc|inl|tpp|c|cc|cpp|cxx))[">]'
DIRECTIVE = r"#\s*(?:include|define|pragma)"


def _build(build_dir: BuildDir, flags: Sequence[str] = ("-O2",)) -> Build:
    code = build_dir.code
    key = build_dir.code.language.suffixes[0]
    compiler = build_dir.tool(*COMPILERS[key])
    build_dir.allow(toolchain_of(compiler).plus(Needs((HOSTS / "include",))))
    argv = [compiler, build_dir.write(f"main.{key}"), "-o", EXECUTABLE, *flags]
    argv += [f"-D{name}" for name in DEFINED] + [f"-W{name}" for name in WARNINGS]
    argv += ["-Wno-unused-result", *linked_stack(build_dir.megabytes)]
    for folder in filter(None, [helpers_folder(build_dir, code.text), str(HOSTS / "include")]):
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

    run, helpers = compile_with_neighbours(build_dir, compile_with, MISSING)
    included = re.findall(r'(?m)^\s*#\s*include\s*"(.+?)"', code.text) if code.folder else []
    beside = [name for name in included if Path(code.folder, name).exists()]
    findings: list[Finding] = [*one_file([*beside, *(helper.name for helper in helpers)])]
    warned = list(dict.fromkeys(WARNING.findall(run.errors)))[:3]
    findings += [CompilerWarning(int(line), text) for line, text in warned]
    # MinGW has these functions. A source that mentions one in a directive has seen to it.
    bare = code.language.bare(code.text)
    if re.search(MICROSOFTS, bare) and not re.search(rf"#.*(?:{MICROSOFTS}|_MSC_VER|_WIN32)", bare):
        findings.append(MicrosoftFunction())
    return Build([build_dir.executable()], findings=tuple(findings), stack=build_dir.megabytes)


def _uses(text: str) -> Iterable[str]:
    return map(glob.escape, re.findall(INCLUDES_CODE, text))


def _mend(code: Code, error: str) -> tuple[Code, Finding] | None:
    def replaced(pattern: str, new: str) -> Code:
        return code._replace(text=re.sub(pattern, new, code.text))

    if re.search(r"error.*(?:pch|stdafx)\.h", error):
        return replaced(r"#\s*include.*(?:pch|stdafx)\.h.*", ""), PrecompiledHeader()
    if re.search(MICROSOFTS, error):
        return replaced(
            r"\b(f?scanf|printf)_s\b|\b(freopen)_s(\()[^,]*,", r"\1\2\3"
        ), MicrosoftFunction()
    if code.language is C and re.search(
        r"error.*(?:iostream|cstdio|vector|deque|queue|algorithm|stdc\+\+|using)", error
    ):
        return code._replace(language=CPP), CppInC()
    if clash := re.search(LIBRARY_NAME, error):
        name = clash[1] or clash[2]
        return replaced(rf"(?<!::)\b{name}\b(?!\.h>)", f"{name}_renamed"), LibraryName(name)
    return None


def _serves(helper: Code, other: Code) -> bool:
    """It has no `main`, and the other includes it or its header, or calls one of its functions."""
    if helper.language.is_whole(helper.text):
        return False
    defined = re.findall(
        r"(?m)^\w[^;(){}\n]*?(\w+)\s*\([^;{}]*\{", helper.language.bare(helper.text)
    )
    signs = [
        rf'"{re.escape(Path(helper.name).stem)}\.\w+"',
        *(rf"\b{name}\s*\(" for name in defined),
    ]
    return bool(re.search("|".join(signs), other.text))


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


_like_c = partial(
    Language,
    build=_build,
    hello='#include <stdio.h>\nint main() { puts("9"); }',
    is_whole=has(r"(?m)(?:^|\b(?:int|signed|auto|int32_t)\s+|^void\s+)main\s*\((?!.*String)"),
    opens=r"f(?:re)?open|i?fstream\s+\w+",
    sends_output_to_a_file={r"freopen\s*\([^;\n]*stdout\s*\)": "((FILE*)1)"},
    prints={r"\bprintf\s*\(": "fprintf(stderr, ", r"\bputs\s*\(": "(", r"\bcout(?=\s*<<)": "cerr"},
    mend=_mend,
    serves=_serves,
    uses=_uses,
    sanitizer=Sanitizer(_sanitized, _complaint),
)
C = _like_c(suffixes=("c",), names=())
CPP = _like_c(
    suffixes=("cpp", "cc", "cxx"),
    names=("c++",),
    begins=DIRECTIVE,
    or_else="c",
    out_of_memory="std::bad_alloc",
)
LANGUAGES = [C, CPP]
