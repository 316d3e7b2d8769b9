"""`Source`, and finding the code in a reply that is written in Markdown."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from snake_dummy._check import languages
from snake_dummy._check.languages.language import Language
from snake_dummy._check.languages.python import PYTHON

FENCE = re.compile(r"(?m)^[ \t]*(?:`{3,}|~{3,})|`{3,}(?=[\w+#]*[ \t]*$|</)")
# After other text on its line, an opening fence has only its tag after it. One that is followed by
# a quote or a letter is a part of the code, and closes nothing.
BLOCK = re.compile(
    r"(?:^[ \t]*(?=```|~~~)|(?<!`)(?=`{3,}[\w+#]*[ \t]*\n))"
    r"(?P<fence>`{3,}|~{3,})[ \t]*(?P<tag>[^\s`]*)[^\n`]*\n"
    r"""(?P<code>.*?)(?:^[ \t]*(?P=fence)[`~]*|(?<!["'])(?P=fence)(?![\w"'\\`~])|\Z)""",
    re.MULTILINE | re.DOTALL,
)
CLOSING_TAG = re.compile(r"</(\w+)>|\[/(\w+)\]")
THINKING = re.compile("<think>")
# The opening tag may have been part of the prompt, and a reply may be cut off before the closing.
REASONING = re.compile(r"(?s)<think>.*?(?:</think>|\Z)|\A(?:(?!<think>).)*?</think>")
# Tags that name no language.
PLAIN_TAGS = {
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "code",
    "markdown",
    "md",
    "console",
    "output",
}


@dataclass(frozen=True, init=False, repr=False)
class Source:
    """A solution's code, held as a string. It is immutable, and pickles.

    `language` is a suffix or a usual name, such as "py", "python" or "c++". `text` may be a reply
    in Markdown: the code is then its last block that is a whole solution, or else its longest, and
    that block's tag is the language. Text between a pair of tags is a block too, but reasoning
    between <think> tags is left out. Where nothing names the language, it is the one that the code
    plainly is, or else Python; what then does not build as C++ is tried as C.

    >>> Source("Here it is:\\n```c++\\nint main() {}\\n```")
    <Source of 1 lines of .cpp>
    """

    __module__ = "snake_dummy"

    text: str
    language: str
    _is_unsaid: bool = field(default=False, compare=False)

    def __init__(self, text: str, language: str | None = None) -> None:
        for name, value in ("text", text), ("language", "" if language is None else language):
            if not isinstance(value, str):
                raise TypeError(f"{name}: expected a str, not {type(value).__name__}")
        text = text.replace("\r\n", "\n")
        found = (
            languages.plainly(text) or PYTHON if language is None else languages.called(language)
        )
        if not found:
            names = (
                name for known in languages.languages() for name in known.suffixes + known.names
            )
            raise ValueError(f"language: {language!r} is not one of {', '.join(names)}")
        code = _code_in(text, found)
        vars(self).update(text=code.text, language=code.other_tag or code.language.suffixes[0])
        vars(self).update(
            _is_unsaid=not code.is_tagged and (language is None or code.language is not found)
        )

    def __repr__(self) -> str:
        return f"<Source of {len(self.text.splitlines())} lines of .{self.language}>"


class Block(NamedTuple):
    text: str
    language: Language
    other_tag: str = ""  # if it is tagged as a language that is none of ours
    is_likely: bool = True  # it has no tag, or that of a language of ours
    is_tagged: bool = False  # as a language of ours


def _code_in(reply: str, language: Language) -> Block:
    marks = (mark for sign in (FENCE, CLOSING_TAG, THINKING) for mark in sign.finditer(reply))
    if not any(language.read(reply).is_code(mark.end() - len(mark[0].lstrip())) for mark in marks):
        return Block(reply, language)  # a program as it stands
    reply = REASONING.sub("", reply)
    blocks = _blocks(reply, language)
    fences = list(FENCE.finditer(reply))
    if len(fences) % 2 and not reply[fences[0].end() :].partition("\n")[0].strip():
        # The first fence has no tag and no partner, so it may close code that the prompt opened.
        before = reply[: fences[0].start()]
        after = reply[fences[0].end() :]
        if _is_whole(before, language):
            blocks = [Block(before, language), *_blocks(after, language)]
        elif len(fences) == 1 and not re.search(r":\s*\Z", before):  # as in "Here it is:"
            blocks.insert(0, Block(before, language))
    blocks = [block for block in blocks if block.is_likely] or blocks or [Block(reply, language)]
    whole = [b for b in blocks if not b.other_tag and _is_whole(b.text, b.language)]
    return whole[-1] if whole else max(blocks, key=lambda block: len(block.text))


def _is_whole(text: str, language: Language) -> bool:
    return language.is_whole(language.read(text))


def _blocks(reply: str, untagged: Language) -> list[Block]:
    """Finds the blocks of code, in the order in which they end."""
    found = [(block.end(), block["code"], block["tag"].lower()) for block in BLOCK.finditer(reply)]
    return [
        _block(textwrap.dedent(text), tag, untagged)
        for _, text, tag in sorted([*found, *_between_tags(reply)])
    ]


def _between_tags(reply: str) -> Iterator[tuple[int, str, str]]:
    """Finds text between tags such as <answer> and [PYTHON], with no other pair or fence within."""
    start = 0
    for closing in CLOSING_TAG.finditer(reply):
        name = closing[1] or closing[2]
        opening = rf"(?s).*(?:<{name}(?: [^<>\n]*)?>|\[{name}\])\n?"
        if opened := re.match(opening, reply[start : closing.start()]):
            text = reply[start + opened.end() : closing.start()]
            if not FENCE.search(text):
                yield closing.end(), text, name if languages.called(name) else ""
        start = closing.end()


def _block(text: str, tag: str, untagged: Language) -> Block:
    if tagged := languages.called(tag):
        return Block(text, tagged, is_tagged=True)
    plain = untagged if _is_whole(text, untagged) else languages.plainly(text)
    # Other languages can look like C or Java, but none passes for a whole solution in Python.
    if tag in PLAIN_TAGS or plain is PYTHON:
        return Block(text, plain or untagged, is_likely=not tag or bool(plain))
    return Block(text, untagged, other_tag=tag, is_likely=False)
