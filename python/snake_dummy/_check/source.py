"""`Source`, and finding the code in a reply that is written in Markdown."""

import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple

from snake_dummy._check import languages
from snake_dummy._check.languages.language import Language

FENCE = re.compile(r"(?m)^[ \t]*(?:`{3,}|~{3,})|`{3,}[ \t]*$")
BLOCK = re.compile(
    r"^[ \t]*(?P<fence>`{3,}|~{3,})[ \t]*(?P<tag>[^\s`]*)[^\n`]*\n"
    r"(?P<code>.*?)(?:^[ \t]*(?P=fence)[`~]*|(?P=fence)[ \t]*$|\Z)",
    re.MULTILINE | re.DOTALL,
)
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


class Unsaid(str):
    """The default language, told apart from a "py" that the caller wrote."""


UNSAID = Unsaid("py")


@dataclass(frozen=True, repr=False)
class Source:
    """A solution's code, held as a string. It is immutable, and pickles.

    `language` is a suffix or a usual name, such as "py", "python" or "c++". `text` may be a reply
    in Markdown: the code is then its last block that is a whole solution, or else its longest, and
    that block's tag is the language. Reasoning between <think> tags is left out. Where nothing
    names the language, it is the one that the code plainly is, or else Python.

    >>> Source("Here it is:\\n```c++\\nint main() {}\\n```")
    <Source of 1 lines of .cpp>
    """

    __module__ = "snake_dummy"

    text: str
    language: str = UNSAID

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, str):
                raise TypeError(f"{name}: expected a str, not {type(value).__name__}")
        if not (language := languages.called(self.language)):
            names = (
                name for known in languages.languages() for name in known.suffixes + known.names
            )
            raise ValueError(f"language: {self.language!r} is not one of {', '.join(names)}")
        text = self.text.replace("\r\n", "\n")
        if isinstance(self.language, Unsaid):
            language = languages.plainly(text) or language
        code = _code_in(text, language)
        vars(self).update(text=code.text, language=code.other_tag or code.language.suffixes[0])

    def __repr__(self) -> str:
        return f"<Source of {len(self.text.splitlines())} lines of .{self.language}>"


class Block(NamedTuple):
    text: str
    language: Language
    other_tag: str = ""  # if it is tagged as a language that is none of ours
    is_likely: bool = True  # it has no tag, or that of a language of ours


def _code_in(reply: str, language: Language) -> Block:
    bare = language.bare(reply)
    if not FENCE.search(bare) and not re.search("</?think>", bare):
        return Block(reply, language)  # a program as it stands
    reply = REASONING.sub("", reply)
    blocks = _blocks(reply, language)
    fences = list(FENCE.finditer(reply))
    if len(fences) % 2 and not reply[fences[0].end() :].partition("\n")[0].strip():
        # The first fence has no tag and no partner, so it may close code that the prompt opened.
        before = reply[: fences[0].start()]
        after = reply[fences[0].end() :]
        if language.is_whole(before):
            blocks = [Block(before, language), *_blocks(after, language)]
        elif len(fences) == 1 and not re.search(r":\s*\Z", before):  # as in "Here it is:"
            blocks.insert(0, Block(before, language))
    blocks = [block for block in blocks if block.is_likely] or blocks or [Block(reply, language)]
    whole = [b for b in blocks if not b.other_tag and b.language.is_whole(b.text)]
    return whole[-1] if whole else max(blocks, key=lambda block: len(block.text))


def _blocks(reply: str, untagged: Language) -> list[Block]:
    blocks = []
    for found in BLOCK.finditer(reply):
        text = textwrap.dedent(found["code"])
        tag = found["tag"].lower()
        plain = untagged if untagged.is_whole(text) else languages.plainly(text)
        if tagged := languages.called(tag):
            blocks.append(Block(text, tagged))
        # Other languages can look like C or Java, but none passes for a whole solution in Python.
        elif tag in PLAIN_TAGS or (plain and plain.suffixes == ("py",)):
            blocks.append(Block(text, plain or untagged, is_likely=not tag or bool(plain)))
        else:
            blocks.append(Block(text, untagged, other_tag=tag, is_likely=False))
    return blocks
