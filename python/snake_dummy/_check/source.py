"""`Source`, and a source file's text."""

import codecs
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass

# Each language goes by its usual suffix.
SUFFIXES = {"py": "py", "c": "c", "cpp": "cpp", "cc": "cpp", "cxx": "cpp"}
SUFFIXES |= {"java": "java", "kt": "kt", "rs": "rs", "js": "js"}
NAMES = SUFFIXES | {"python": "py", "pypy": "py", "c++": "cpp", "kotlin": "kt", "rust": "rs"}
NAMES |= {"javascript": "js", "node": "js", "nodejs": "js", "node.js": "js"}

FENCED = re.compile(
    r"^[ \t]*(?P<fence>`{3,}|~{3,})[ \t]*(?P<tag>[^\s`]*)[^\n`]*\n"
    r"(?P<code>.*?)(?:^[ \t]*(?P=fence)|(?P=fence)[ \t]*$|\Z)",
    re.MULTILINE | re.DOTALL,
)
CODING = re.compile(rb"(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


@dataclass(frozen=True, repr=False)
class Source:
    """A solution's code, held as a string. It is immutable, and pickles.

    `language` is a suffix or a usual name, such as "py", "python" or "c++". If `text` has Markdown
    fences, the longest block is the code, and its tag is the language.
    """

    __module__ = "snake_dummy"

    text: str
    language: str = "py"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, str):
                raise TypeError(f"{name}: expected a str, not {type(value).__name__}")
        text, language = self.text.replace("\r\n", "\n"), language_called(self.language)
        if language is None:
            raise ValueError(f"language: {self.language!r} is not one of {', '.join(NAMES)}")
        if block := max(FENCED.finditer(text), key=lambda block: len(block["code"]), default=None):
            text = textwrap.dedent(block["code"])
            language = language_called(block["tag"]) or language
        vars(self).update(text=text, language=language)

    def __repr__(self) -> str:
        return f"<Source of {len(self.text.splitlines())} lines of .{self.language}>"


def language_called(name: str) -> str | None:
    """With or without a dot or a version, as in `.PY`, `python3` and `c++17`."""
    return NAMES.get(name.strip().lower().removeprefix(".").rstrip("0123456789. "))


def decoded(code: bytes) -> str:
    """In the encodings that case files may have, or the one that a Python file declares."""
    encodings = ["utf-8-sig", "cp949", "cp1252"]
    if code.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif declared := CODING.match(code):
        encodings.insert(1, declared[1].decode())
    for encoding in encodings:
        with suppress(UnicodeError, LookupError):
            text = code.decode(encoding)
            break
    else:
        text = code.decode(encodings[-1], errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
