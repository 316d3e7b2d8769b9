"""Java and Kotlin."""

import os
import re
import shutil
import sys
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

from snake_dummy._check.languages.building import (
    DEFINED,
    HOSTS,
    Build,
    BuildDir,
    CompileError,
    is_the_tool_itself,
)
from snake_dummy._check.languages.edits import Change, Edit, removed, replaced
from snake_dummy._check.languages.helpers import compile_with_helpers, one_file
from snake_dummy._check.languages.language import (
    Code,
    Language,
    Links,
    Opening,
    Print,
    Recorder,
    Spelling,
)
from snake_dummy._check.languages.syntax import LIKE_C, Grammar, Node, Role, Syntax
from snake_dummy._check.process.runs import Run
from snake_dummy._check.process.sandbox import Needs, matching, toolchain_of
from snake_dummy._check.report.findings import ClassName, Finding

# In another locale the JVM cannot name a Korean class's file.
SETTINGS = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
OURS = "SnakeDummy"  # begins the names of the classes in hosts/
HOST = str(HOSTS / f"{OURS}Host.java")
QUICK_START = ["-XX:TieredStopAtLevel=1"]
ONLY_ITS_FOLDER = ["-XX:-UsePerfData", "-Djava.io.tmpdir=."]
# These halve a compiler's time. With a smaller heap to start with, the JVM prints a warning.
SHORT_LIVED = [*QUICK_START, "-XX:+UseSerialGC", "-Xms256m", "-Xmn128m"]
JAVAC_FLAGS = [
    *(f"-J{flag}" for flag in SHORT_LIVED + ONLY_ITS_FOLDER),
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
    "-d",
    ".",
]
# What reaches past a class loader, as it is spelt in a class file. `IO` keeps the first System.in.
BEYOND_A_LOADER = re.compile(
    rb"java/lang/(?:Thread|Runtime[^E]|Process|reflect|IO\b)|java/util/(?:concurrent|logging|prefs"
    rb"|Timer)|FileDescriptor|/dev/|setPropert|getProperties|setDefault|parallel|inheritedChannel"
)
# What opens a file, and what stands in its place for a standard stream.
READERS = dict.fromkeys(("FileInputStream", "File", "Paths.get", "Path.of"), "System.in")
READERS["FileReader"] = "new java.io.InputStreamReader(System.in)"
WRITERS = {
    "FileOutputStream": "System.out",
    "FileWriter": "new java.io.OutputStreamWriter(System.out)",
    "PrintStream": "System.out",
    "PrintWriter": "new java.io.PrintWriter(System.out)",
}
MISSING = r"symbol:\s+(?:class|variable) ([\w$]+)|package ([\w$]+) does not exist"


def _of_the_jdk(build_dir: BuildDir, name: str) -> str:
    tool = build_dir.tool(name)
    if not is_the_tool_itself(tool):
        said = build_dir.ask(build_dir.tool("java"), "-XshowSettings:properties", "-version")
        if home := re.search(r"java\.home = (.*)", said.errors):
            tool = shutil.which(name, path=Path(home[1], "bin")) or tool
    jdk = Path(tool).resolve().parent.parent
    # Debian and Fedora keep its settings under /etc, and link to them.
    settings = (jdk / "conf", jdk / "release", jdk / "jre", *matching("/etc/java*"))
    build_dir.allow(toolchain_of(tool).plus(Needs((HOSTS, *settings))))
    return tool


def _java(build_dir: BuildDir) -> Build:
    javac = _of_the_jdk(build_dir, "javac")
    text, likely = _fit_for_main_java(build_dir.code)
    sources = [build_dir.write("Main.java", text)]

    def compile_with(others: list[str]) -> Run:
        sources[1:] = others
        return build_dir.compile(javac, *JAVAC_FLAGS, *sources, HOST, settings=SETTINGS)

    _, helpers = compile_with_helpers(build_dir, compile_with, MISSING)
    main, build = _on_the_jvm(build_dir, build_dir.folder, likely)
    findings: list[Finding] = [*one_file([helper.name for helper in helpers])]
    if main != "Main":
        findings.append(ClassName(os.fsencode(main).decode(errors="replace")))
    return build._replace(
        sources=[str(build_dir.folder / name) for name in sources], findings=tuple(findings)
    )


def _fit_for_main_java(code: Code) -> tuple[str, str]:
    """A public type would need a file of its own name, so it stops being public. Gives its name."""
    for declared in code.syntax.root.children:
        if declared.role == "class" and (name := declared.part("name")):
            marks = declared.children[0]
            if marks.kind == "modifiers" and "public" in marks.text.split():
                edit = (
                    () if name.text == "Main" else replaced(marks, marks.text.replace("public", ""))
                )
                return code.edited(edit).text, name.text
    return code.text, "Main"


def _recorded(build_dir: BuildDir, first: Build) -> Build:
    """One JVM rewrites the source and compiles it. It needs JDK 11, to run a source file."""
    text, likely = _fit_for_main_java(build_dir.code)
    recorder = str(HOSTS / f"{OURS}Recorder.java")
    sources = [build_dir.write("Main.java", text), *first.sources[1:], recorder]
    build_dir.allow(Needs((Path(first.sources[0]).parent,)))
    for compiled in Path(first.sources[0]).parent.glob(f"{OURS}Host*.class"):
        shutil.copy(compiled, build_dir.folder)
    rewriter = str(HOSTS / f"{OURS}Rewriter.java")
    build_dir.compile(
        _of_the_jdk(build_dir, "java"), *SHORT_LIVED, rewriter, *sources, settings=SETTINGS
    )
    return _on_the_jvm(build_dir, build_dir.folder, likely, QUICK_START)[1]


def _kotlin(build_dir: BuildDir) -> Build:
    kotlinc = build_dir.tool("kotlinc", "kotlinc-jvm")
    javac = _of_the_jdk(build_dir, "javac")
    flags = ["-nowarn", "-include-runtime", "-no-reflect", "-d", "main.jar"]
    # Not as -J flags, since kotlinc.bat splits an argument at its "=".
    options = {"JAVA_OPTS": " ".join(["-Xmx512M", *QUICK_START, *ONLY_ITS_FOLDER])}
    options["JAVACMD"] = _of_the_jdk(build_dir, "java")
    build_dir.allow(
        toolchain_of(kotlinc).plus(Needs((Path(kotlinc).resolve().parents[1] / "build.txt",)))
    )
    build_dir.compile(kotlinc, build_dir.write("Main.kt"), *flags, settings=SETTINGS | options)
    build_dir.compile(javac, *JAVAC_FLAGS, HOST, settings=SETTINGS)
    return _on_the_jvm(build_dir, build_dir.folder / "main.jar", "MainKt")[1]


def _classes(place: Path) -> dict[str, bytes]:
    """The solution's own, by name, from a folder or a jar."""
    if place.is_dir():
        files = {
            path.relative_to(place).as_posix(): path.read_bytes() for path in place.rglob("*.class")
        }
    else:
        with zipfile.ZipFile(place) as jar:
            names = [
                name for name in jar.namelist() if not name.startswith(("kotlin/", "META-INF/"))
            ]
            files = {name: jar.read(name) for name in names if name.endswith(".class")}
    return {
        name.removesuffix(".class").replace("/", "."): code
        for name, code in files.items()
        if OURS not in name
    }


def _on_the_jvm(
    build_dir: BuildDir, place: Path, likely: str, options: Sequence[str] = ()
) -> tuple[str, Build]:
    """The main class, which is `likely` if several could be, and how to run it."""
    classes = _classes(place)
    # In a class file, these bytes are the name of a method `main`.
    mains = [name for name, code in classes.items() if b"\x01\x00\x04main" in code]
    if not mains:
        raise CompileError(why="no_main")
    main = min(mains, key=lambda name: (name.rpartition(".")[2] != likely, name))
    java = [
        _of_the_jdk(build_dir, "java"),
        "-XX:+UseSerialGC",
        *ONLY_ITS_FOLDER,
        "-Dfile.encoding=UTF-8",
    ]
    java += ["-Xss512m", f"-Xmx{build_dir.megabytes}m", *(f"-D{name}=1" for name in DEFINED)]
    java += options
    host = [*java, "-cp", str(build_dir.folder), f"{OURS}Host", str(place), main]
    fits_a_host = not any(map(BEYOND_A_LOADER.search, classes.values()))
    return main, Build(
        [*java, "-cp", str(place), main],
        host if fits_a_host else None,
        SETTINGS,
        r"\(Main\.(?:java|kt):(\d+)\)",
    )


def _has_a_java_main(syntax: Syntax) -> bool:
    parameters = r"\(\s*(?:(?:final\s+)?String|\)\s*(?:\{|throws))"
    return any(name.is_followed_by(parameters) for name in syntax.named("main"))


def _has_a_kotlin_main(syntax: Syntax) -> bool:
    return any(name.is_followed_by(r"\(") for name in syntax.named("main"))


def _links(code: Code) -> Links:
    syntax = code.syntax
    declared = {name.text for each in syntax.find("class") if (name := each.part("name"))}
    used = {name.text for name in syntax.find("name")}
    return Links(code.is_whole, (), frozenset(declared), frozenset(used), _packages(code))


def _packages(code: Code) -> tuple[str, ...]:
    """The folders of the packages that it imports, if it lies in the folder of its own."""

    def package(line: Node) -> tuple[str, ...]:
        names = (name.text for name in line.find("name"))
        return tuple(takewhile(lambda name: not name[0].isupper(), names))

    lines = code.syntax.find("import")
    own = next((package(line) for line in lines if line.kind == "package_declaration"), ())
    if own and Path(code.folder).parts[-len(own) :] != own:
        return ()
    return tuple(dict.fromkeys("../" * len(own) + "/".join(package(line)) for line in lines))


def _prints(syntax: Syntax) -> Iterator[Print]:
    """Kotlin has a `print` of its own."""
    for call in syntax.calls(r"(System\.out\.)?print(ln|f)?|(?!System\.out)\w+\.write"):
        if syntax.grammar is KOTLIN or "." in call.callee:
            method = call.callee.rpartition(".")[2].replace("write", "print")
            arguments = call.argument_list or call
            silenced = (Change(call.start, arguments.start, f"System.err.{method}"),)
            is_buffered = call.callee.endswith("write")
            form = call.callee + '({} + "\\n")' if is_buffered else "System.out.println({})"
            yield Print(call, silenced, form)


def _opens(syntax: Syntax) -> Iterator[Opening]:
    kinds = {
        call: re.sub(r"^(new )?(java\.[a-z.]+)?", "", call.callee)
        for call in syntax.find("call")
        if call.arguments
    }
    # A printer opens a file only if it is given one, or a name.
    kinds = {
        call: kind
        for call, kind in kinds.items()
        if kind in READERS | WRITERS
        and (
            not kind.startswith("Print")
            or call.arguments[0].string
            or kinds.get(call.arguments[0]) == "File"
        )
    }
    for call, kind in kinds.items():
        if not any(outer in kinds for outer in call.around("call")):
            stream = (READERS | WRITERS)[kind]
            stream = stream.replace("java.io.", "") if "java.io.*" in syntax.text else stream
            redirects = any(re.match(r"System\.set(In|Out)", c.callee) for c in call.around("call"))
            standard = removed(call.statement) if redirects else replaced(call, stream)
            yield Opening(call, call.arguments[0], kind in WRITERS, standard)


def _with_equals(syntax: Syntax) -> Edit:
    """Compares a turn's letter by `equals`, as `==` asks whether two strings are one object."""
    edit: Edit = ()
    for test in syntax.find("binary"):
        if test.operator in ("==", "!="):
            value, letter = sorted(test.children, key=lambda side: side.role == "string")
            if letter.text in ('"D"', '"L"'):
                negation = "!" * (test.operator == "!=")
                edit += replaced(test, f"{negation}{letter.text}.equals({value.text})")
    return edit


JAVA_ROLES: dict[Role, str] = {
    "import": "import_declaration package_declaration",
    "class": "class_declaration interface_declaration enum_declaration record_declaration",
    "function": "method_declaration constructor_declaration",
    "block": "block constructor_body class_body switch_block_statement_group",
    "loop": "enhanced_for_statement",
    "assignment": "variable_declarator",
    "call": "method_invocation object_creation_expression",
    "index": "array_access",
    "member": "field_access",
    "sequence": "array_initializer",
    "number": "decimal_integer_literal",
    "string": "character_literal",
}
KOTLIN_ROLES: dict[Role, str] = {
    "arguments": "value_arguments",
    "group": "value_argument",
    "string": "multiline_string_literal character_literal",
}
KOTLIN = Grammar("tree_sitter_kotlin", (LIKE_C, KOTLIN_ROLES))
_on_a_jvm = partial(
    Language,
    starts_slowly=True,
    out_of_memory="OutOfMemoryError",
    file_not_found="FileNotFoundException|NoSuchFileException",
    noise=rf"\s+at (?:java\.base/)?(?:{OURS}|jdk\.internal\.reflect|java\.lang\.reflect)",
    prints=_prints,
    opens=_opens,
)
LANGUAGES = [
    _on_a_jvm(
        suffixes=("java",),
        names=(),
        build=_java,
        hello="class Main { public static void main(String[] a) { System.out.println(9); } }",
        grammar=Grammar("tree_sitter_java", (LIKE_C, JAVA_ROLES)),
        is_whole=_has_a_java_main,
        begins="import |package |public |class ",
        by_contents=_with_equals,
        links=_links,
        spelling=Spelling(
            removals=dict.fromkeys(("contains", "containsKey"), ("{all}.remove({item})",))
        ),
        recorder=Recorder(_recorded, makes_a_cell=r"new \w+|.*\.of"),
    ),
    _on_a_jvm(
        suffixes=("kt",),
        names=("kotlin",),
        build=_kotlin,
        hello="fun main() = println(9)",
        grammar=KOTLIN,
        is_whole=_has_a_kotlin_main,
        begins="import |package |fun |private |val |data ",
    ),
]
