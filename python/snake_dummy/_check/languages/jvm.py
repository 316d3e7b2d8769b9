"""Java and Kotlin."""

import os
import re
import shutil
import sys
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from snake_dummy._check.languages.language import (
    DEFINED,
    HOSTS,
    Build,
    BuildDir,
    Code,
    CompileError,
    Language,
    Recorder,
    has,
    is_the_tool_itself,
    stem,
)
from snake_dummy._check.languages.neighbours import compile_with_neighbours, one_file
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
TYPE = r"(?:class|interface|enum|record)\s+([\w$]+)"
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

    _, helpers = compile_with_neighbours(build_dir, compile_with, MISSING)
    main, build = _on_the_jvm(build_dir, build_dir.folder, likely)
    findings: list[Finding] = [*one_file([helper.name for helper in helpers])]
    if main != "Main":
        findings.append(ClassName(os.fsencode(main).decode(errors="replace")))
    return build._replace(
        sources=[str(build_dir.folder / name) for name in sources], findings=tuple(findings)
    )


def _fit_for_main_java(code: Code) -> tuple[str, str]:
    """A public type would need a file of its own name, so it stops being public. Gives its name."""
    bare = code.language.bare(code.text)
    for public in re.finditer(
        rf"\bpublic(?=\s+(?:(?:final|abstract|strictfp|sealed)\s+)*{TYPE})", bare
    ):
        if bare.count("{", 0, public.start()) == bare.count("}", 0, public.start()):
            without = code.text[: public.start()] + code.text[public.end() :]
            return code.text if public[1] == "Main" else without, public[1]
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


def _serves(helper: Code, other: Code) -> bool:
    """It has no `main`, and declares a type that the other uses and does not declare."""
    if helper.language.is_whole(helper.text):
        return False
    theirs = other.language.bare(other.text)
    declared = {stem(helper), *re.findall(TYPE, helper.language.bare(helper.text))}
    used = {*re.findall(r"[\w$]+", theirs)} - {*re.findall(TYPE, theirs)}
    return bool(declared & used)


def _packages(code: Code) -> list[Path]:
    """The folders of the packages that it imports, if it lies in the folder of its own."""
    bare = code.language.bare(code.text)
    own = found[1].split(".") if (found := re.search(r"\bpackage\s+([\w.]+)", bare)) else []
    parts = Path(code.folder).parts
    root = parts[: len(parts) - len(own)]
    if (*root, *own) != parts:
        return []
    imported = re.findall(r"\bimport\s+(?:static\s+)?([\w.]+?)\.[A-Z*]", bare)
    return [Path(*root, *name.split(".")) for name in dict.fromkeys(imported)]


_SUM = r"[^;,%=]*?[\w\])]\s*[-+][^;%]*?[;,]"  # with a remainder, it is a direction


def _sums(line: str) -> list[tuple[str, int | None]]:
    return [(name, None) for name in re.findall(rf"([\w.]+)\s*(?:[-+]=|=(?={_SUM}))", line)]


_on_a_jvm = partial(
    Language,
    starts_slowly=True,
    out_of_memory="OutOfMemoryError",
    file_not_found="FileNotFoundException|NoSuchFileException",
    noise=rf"\s+at (?:java\.base/)?(?:{OURS}|jdk\.internal\.reflect|java\.lang\.reflect)",
    opens=r"FileInputStream|FileReader|File|Paths\.get|Path\.of",
)
LANGUAGES = [
    _on_a_jvm(
        suffixes=("java",),
        names=(),
        build=_java,
        hello="class Main { public static void main(String[] a) { System.out.println(9); } }",
        is_whole=has(r"\bmain\s*\(\s*(?:final\s+)?String|\bvoid\s+main\s*\(\s*\)"),
        begins="import |package |public |class ",
        prints={
            r"\bSystem\.out(?=\.print)": "System.err",
            r"\b(?!System\.out)\w+\.write\(": "System.err.print(",
        },
        serves=_serves,
        packages=_packages,
        recorder=Recorder(
            _recorded, r"\[{a}\]\[{b}\]|(?:\{{|new \w+\(|\.of\(){a},{b}[,)}}]", _sums
        ),
    ),
    _on_a_jvm(
        suffixes=("kt",),
        names=("kotlin",),
        build=_kotlin,
        hello="fun main() = println(9)",
        is_whole=has(r"\bfun\s+main\s*\("),
        begins="import |package |fun |private |val |data ",
        prints={r"(?<![.\w])print(?=(?:ln)?\()": "System.err.print"},
    ),
]
