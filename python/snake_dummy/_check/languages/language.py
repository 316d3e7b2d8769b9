"""What the checker asks of a language. Each language's file answers with a `Language`."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from snake_dummy._check.languages.edits import Edit, applied, replaced
from snake_dummy._check.languages.syntax import Grammar, Node, Syntax, read
from snake_dummy._check.report.findings import Finding
from snake_dummy._native import decode

if TYPE_CHECKING:
    from snake_dummy._check.languages.building import Build, BuildDir

NEVER = "(?!)"  # a pattern that matches nothing
CODING = re.compile(rb"(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


class Print(NamedTuple):
    node: Node
    silenced: Edit  # after which it writes nothing to standard output
    form: str = ""  # that prints just one value, with {} in its place. A prompt has none

    @property
    def values(self) -> list[Node]:
        """What it prints apart from text."""
        parts = self.node.arguments if self.node.role == "call" else [self.node]
        return [value for part in parts for value in _values_in(part)] if self.form else []


def _values_in(node: Node) -> list[Node]:
    if node.role == "string":
        return [child.children[0] for child in node.children if child.role == "group"]
    if node.kind == "keyword_argument" or re.fullmatch(r"(std::)?(cout|endl|flush)", node.text):
        return []
    joins_text = node.role == "binary" and (node.operator == "<<" or node.find("string"))
    makes_text = node.role == "call" and re.search(r"(^str|format|String|valueOf)$", node.callee)
    parts = node.children if joins_text else node.arguments if makes_text else None
    if parts is None:
        parts = node.children if node.role == "sequence" and node.field == "right" else None
    return [node] if parts is None else [v for part in parts for v in _values_in(part.bare)]


class Opening(NamedTuple):
    """A call that opens a file."""

    call: Node
    path: Node
    writes: bool = False
    standard: Edit = ()  # after which it uses standard input or output, where that can be written
    moved: str = '"{}"'  # what stands in place of `path` to name another file

    @property
    def is_outside(self) -> bool:
        """Whether the path may lead out of the solution's folder, or into one that it lacks."""
        return self.path.string is None or bool(re.search(r"[/\\~]", self.path.string))

    def moved_to(self, name: str) -> Edit:
        return replaced(self.path, self.moved.format(name))


class Spelling(NamedTuple):
    """The few words of its own that a fix must write."""

    true: str = "true"
    # For each operator, method or function() that looks for an item, the ways to remove that.
    removals: Mapping[str, tuple[str, ...]] = {}
    brackets: tuple[str, ...] = ()  # round a cell, where two kinds of them never compare equal
    to_number: str = ""  # where a number that is read stays text until it is converted


class Stored(NamedTuple):
    """A file's text with its own line ends, for a diff."""

    text: str
    is_utf8: bool = True


class Links(NamedTuple):
    """How a source hangs together with others. Paths are relative to its folder."""

    is_a_program: bool  # and so no one's helper
    imported: tuple[str, ...] = ()  # files and packages
    # Where the compiler joins sources by name, with no import:
    declared: frozenset[str] = frozenset()
    used: frozenset[str] = frozenset()
    packages: tuple[str, ...] = ()  # the other folders in which it looks


class Repair(NamedTuple):
    """A habit that keeps a source from building on a judge, and the way round it."""

    habit: Finding
    edit: Edit = ()
    language: Language | None = None  # to build it as


class Sanitizer(NamedTuple):
    """A second build, which stops at the first undefined behaviour."""

    build: Callable[[BuildDir], Build]
    complaint: Callable[[str], str | None]  # picks what it said out of standard error


class Recorder(NamedTuple):
    """A second build, which records the variables; and what the watcher must know to read them."""

    build: Callable[[BuildDir, Build], Build]  # given the first build
    makes_a_cell: str = NEVER  # the callees that do, of a row and a column
    adds_at: Mapping[str, int] = {}  # the methods that add to a sequence, with the end


@dataclass(frozen=True, eq=False)
class Language:
    """The fields of type `str` are regular expressions, apart from `hello` and `or_else`."""

    suffixes: tuple[str, ...]  # the first is its key
    names: tuple[str, ...]
    build: Callable[[BuildDir], Build]
    hello: str  # a program that prints 9, to try the tools with
    grammar: Grammar
    is_whole: Callable[[Syntax], bool]  # whether it is a solution, rather than part of one
    begins: str = NEVER  # matches at the start of code that is plainly this language
    or_else: str = ""  # the suffix to try next, where nothing names the language and this one fails
    starts_slowly: bool = False

    # How its failures look on standard error.
    out_of_memory: str = NEVER
    file_not_found: str = NEVER
    noise: str = NEVER  # lines that are about the runtime, and not the solution

    # What a source does, each with its edit.
    prints: Callable[[Syntax], Iterable[Print]] = lambda syntax: ()
    opens: Callable[[Syntax], Iterable[Opening]] = lambda syntax: ()
    # Compares strings by their contents, where `==` would not.
    by_contents: Callable[[Syntax], Edit] = lambda syntax: ()
    repair: Callable[[Code, str], Repair | None] = lambda code, error: None
    links: Callable[[Code], Links] = lambda code: Links(is_a_program=True)
    spelling: Spelling = Spelling()  # noqa: RUF009 - a tuple

    sanitizer: Sanitizer | None = None
    recorder: Recorder | None = None

    def read(self, text: str) -> Syntax:
        return read(self.grammar, text)


@dataclass(frozen=True)
class Code:
    text: str
    language: Language
    name: str  # of its file
    folder: str = ""  # in which its helpers lie: the modules and headers that it may use
    others: frozenset[Path] = frozenset()  # the solutions that are tried with it, which it may not
    is_unsaid: bool = False  # nothing names its language
    stored: Stored | None = None
    unedited: str = ""  # its text before the first edit

    @property
    def syntax(self) -> Syntax:
        return self.language.read(self.text)

    @cached_property
    def is_whole(self) -> bool:
        return self.language.is_whole(self.syntax)

    @cached_property
    def links(self) -> Links:
        """They are kept, as each file of a folder is tested against every other."""
        return self.language.links(self)

    def edited(self, edit: Edit) -> Code:
        return replace(self, text=applied(edit, self.text), unedited=self.unedited or self.text)


def as_stored(code: bytes) -> Stored:
    """Decodes a source file. If it is not UTF-8, a Python file may declare its encoding."""
    text = decode(code)
    if text.encode() == code.removeprefix(codecs.BOM_UTF8):
        return Stored(code.decode())
    if declared := CODING.match(code):
        with suppress(UnicodeError, LookupError):
            text = code.decode(declared[1].decode())
    return Stored(text, is_utf8=False)


def decoded(code: bytes) -> str:
    """Gives a source file's text with plain line ends, and no byte-order mark."""
    return as_stored(code).text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def has_a_mode_to_write(call: Node) -> bool:
    modes = (node.string for each in call.arguments[1:] for node in each.find("string"))
    return any(re.fullmatch("[wax][bt+]*", mode or "") for mode in modes)
