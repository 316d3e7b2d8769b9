"""How the judge builds and runs each language."""

import os
import re
import sys
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from snake_dummy._check.languages.language import Bench, Build, with_stack
from snake_dummy._check.run.record import CompileError, Finding
from snake_dummy._check.run.workspace import HOSTS

DEFINED = ("ONLINE_JUDGE", "BOJ")
EXECUTABLE = "main.exe" if os.name == "nt" else "main"


def _python(bench: Bench) -> Build:
    # The copy is UTF-8, whatever the original declared.
    text = re.sub(r"\A((?:.*\n)??[ \t\f]*#.*?coding)[:=]", r"\1 ", bench.code.text)
    name = bench.code.name if re.fullmatch(r"[\w .-]+", bench.code.name, re.ASCII) else "main.py"
    source, neighbours = bench.write(name, text), bench.code.neighbours
    python = [sys.executable, "-BP", str(HOSTS / "python.py")]
    # Python would otherwise vary its hashing, and read and print in the locale's encoding.
    settings = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "PYTHONWARNINGS": "ignore"}
    entry = bench.compile(*python, "inspect", source, "", "", settings=settings).output
    return Build(
        [*python, "once", source, neighbours, entry],
        [*python, "serve", source, neighbours, entry] if hasattr(os, "fork") else None,
        settings,
        rf'(?s).*File "{re.escape(name)}", line (\d+)',
        entry or None,
    )


COMPILERS = {"c": ["gcc", "clang", "cc"], "cpp": ["g++", "clang++", "c++"]}
STANDARDS = {"c": ["gnu11"], "cpp": ["gnu++20", "gnu++17"]}
# Only warnings that nearly always mean a fault.
WARNINGS = ["return-type", "uninitialized", "array-bounds", "format", "empty-body"]
WARNING = re.compile(
    rf"^main\.\w+:(\d+):\d+: warning: (.*) \[-W(?:{'|'.join(WARNINGS)}|aggressive.*|div-by.*)=?\]",
    re.MULTILINE,
)
LOCAL_HABITS = {
    "precompiled_header": r"pch\.h|stdafx\.h",
    "microsoft_function": r"\b(?:f?scanf|printf|fopen|freopen)_s\b",
    "cpp_in_c": r"(?m)^main\.c:.*(?:iostream|cstdio|vector|deque|queue|algorithm|stdc\+\+|using)",
}


def native(bench: Bench, flags: Sequence[str] = ("-O2",)) -> Build:
    language = bench.code.language
    source = Path(bench.write(f"main.{language}")).name
    words = [bench.tool(*COMPILERS[language]), source, "-o", EXECUTABLE, *flags, "-lm"]
    words += [f"-D{name}" for name in DEFINED] + [f"-W{name}" for name in WARNINGS]
    words += ["-Wno-unused-result", *_linked_stack(bench.megabytes)]
    for folder in filter(None, [bench.code.neighbours, str(HOSTS / "include")]):
        words += ["-idirafter", folder]
    errors = []
    for standard in STANDARDS[language]:
        try:
            said = bench.compile(*words, f"-std={standard}", settings={"LC_ALL": "C"}).errors
        except CompileError as error:
            errors.append(str(error))
            continue
        warnings = tuple(
            ("compiler_warning", {"line": int(line), "text": text})
            for line, text in list(dict.fromkeys(WARNING.findall(said)))[:3]
        )
        program = with_stack(bench.megabytes, str(bench.folder / EXECUTABLE))
        return Build(program, warnings=warnings)
    habits = [name for name, sign in LOCAL_HABITS.items() if re.search(sign, errors[0])]
    raise CompileError(errors[0], *((name, {}) for name in habits))


def _linked_stack(megabytes: int) -> list[str]:
    """Where the stack's size is part of the program. macOS allows 512 MB at most."""
    size = min(megabytes, 512 if sys.platform == "darwin" else 1024) << 20
    flags = {"win32": [f"-Wl,--stack,{size}"], "darwin": [f"-Wl,-stack_size,{size:#x}"]}
    return flags.get(sys.platform, [])


def _rust(bench: Bench) -> Build:
    source = Path(bench.write("main.rs")).name
    bench.compile(bench.tool("rustc"), source, "-o", EXECUTABLE, "-O", "--edition=2021")
    program = with_stack(bench.megabytes, str(bench.folder / EXECUTABLE))
    return Build(program, thrown_at=r"panicked at .*main\.rs:(\d+)")


# In another locale the JVM cannot name the file of a class with a Korean name.
JVM_SETTINGS = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
JVM_HOST = "SnakeDummyHost"
JAVAC_FLAGS = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-d", "."]
# What reaches past a class loader, as it is spelt in a class file.
BEYOND_A_LOADER = re.compile(
    rb"java/lang/(?:Thread|Runtime[^E]|Process|reflect)|java/util/(?:concurrent|logging|prefs"
    rb"|Timer)|FileDescriptor|/dev/|setPropert|getProperties|setDefault|parallel|inheritedChannel"
)


def _java(bench: Bench) -> Build:
    javac, text = bench.tool("javac"), bench.code.text
    # A public class would need a file of its own name, so it stops being public.
    comment_or_string = r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""
    bare = re.sub(comment_or_string, lambda found: " " * len(found[0]), text, flags=re.DOTALL)
    name = "Main"
    for public in re.finditer(r"\bpublic(?=\s+(?:final\s+)?class\s+([\w$]+))", bare):
        if bare.count("{", 0, public.start()) == bare.count("}", 0, public.start()):
            name = public[1]
            text = text if name == "Main" else text[: public.start()] + text[public.end() :]
            break
    bench.write("Main.java", text)
    bench.compile(
        javac, *JAVAC_FLAGS, "Main.java", str(HOSTS / f"{JVM_HOST}.java"), settings=JVM_SETTINGS
    )
    classes = {
        ".".join(path.relative_to(bench.folder).with_suffix("").parts): path.read_bytes()
        for path in bench.folder.rglob("*.class")
        if not path.name.startswith(JVM_HOST)
    }
    main = _main_class(classes, name)
    warnings: tuple[Finding, ...] = ()
    if main != "Main":
        warnings = (("class_name", {"name": os.fsencode(main).decode(errors="replace")}),)
    return _on_the_jvm(bench, bench.folder, classes, main)._replace(warnings=warnings)


def _kotlin(bench: Bench) -> Build:
    kotlinc, javac = bench.tool("kotlinc", "kotlinc-jvm"), bench.tool("javac")
    bench.write("Main.kt")
    flags = ["-J-XX:TieredStopAtLevel=1", "-nowarn", "-include-runtime", "-no-reflect"]
    bench.compile(kotlinc, *flags, "Main.kt", "-d", "main.jar", settings=JVM_SETTINGS)
    bench.compile(javac, *JAVAC_FLAGS, str(HOSTS / f"{JVM_HOST}.java"), settings=JVM_SETTINGS)
    with zipfile.ZipFile(bench.folder / "main.jar") as jar:
        classes = {
            name.removesuffix(".class").replace("/", "."): jar.read(name)
            for name in jar.namelist()
            if name.endswith(".class") and not name.startswith(("kotlin/", "META-INF/"))
        }
    return _on_the_jvm(bench, bench.folder / "main.jar", classes, _main_class(classes, "MainKt"))


def _main_class(classes: dict[str, bytes], likely: str) -> str:
    # In a class file, these bytes are the name of a method `main`.
    mains = [name for name, code in classes.items() if b"\x01\x00\x04main" in code]
    if not mains:
        raise CompileError("no class has a main method")
    return min(mains, key=lambda name: (name.rpartition(".")[2] != likely, name))


def _on_the_jvm(bench: Bench, path: Path, classes: dict[str, bytes], main: str) -> Build:
    java = [bench.tool("java"), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"]
    java += ["-Xss512m", f"-Xmx{bench.megabytes}m", *(f"-D{name}=1" for name in DEFINED)]
    host = [*java, "-cp", str(bench.folder), JVM_HOST, str(path), main]
    return Build(
        [*java, "-cp", str(path), main],
        None if any(map(BEYOND_A_LOADER.search, classes.values())) else host,
        JVM_SETTINGS,
        r"\(Main\.(?:java|kt):(\d+)\)",
    )


def _javascript(bench: Bench) -> Build:
    node, source = bench.tool("node"), bench.write("main.js")
    bench.compile(node, "--check", source)
    # On Windows, Node's stack is 8 MB whatever it is told, and it must not count on more.
    deep = with_stack(128, node, f"--stack-size={7500 if os.name == 'nt' else 65536}")
    return Build(
        [*deep, "--require", str(HOSTS / "as_on_the_judge.cjs"), source],
        [*deep, str(HOSTS / "node.cjs"), source],
        {"SNAKE_DUMMY_NEIGHBOURS": bench.code.neighbours},
        r"\bmain\.js:(\d+)",
    )


BUILDERS: dict[str, Callable[[Bench], Build]] = {
    "py": _python,
    "c": native,
    "cpp": native,
    "java": _java,
    "kt": _kotlin,
    "rs": _rust,
    "js": _javascript,
}
