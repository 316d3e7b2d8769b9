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


@dataclass(frozen=True, repr=False)
class Source:
    """A solution's code, held as a string. It is immutable, and pickles.

    `language` is a suffix or a usual name, such as "py", "python" or "c++". `text` may be a reply
    in Markdown: the code is then its last block that is a whole solution, or else its longest, and
    that block's tag is the language. Reasoning between <think> tags is left out.

    >>> Source("Here it is:\\n```c++\\nint main() {}\\n```")
    <Source of 1 lines of .cpp>
    """

    __module__ = "snake_dummy"

    text: str
    language: str = "py"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, str):
                raise TypeError(f"{name}: expected a str, not {type(value).__name__}")
        if not (language := languages.called(self.language)):
            names = (
                name for known in languages.languages() for name in known.suffixes + known.names
            )
            raise ValueError(f"language: {self.language!r} is not one of {', '.join(names)}")
        code = _code_in(self.text.replace("\r\n", "\n"), language)
        vars(self).update(text=code.text, language=code.language.suffixes[0])

    def __repr__(self) -> str:
        return f"<Source of {len(self.text.splitlines())} lines of .{self.language}>"


class Block(NamedTuple):
    text: str
    language: Language
    is_ours: bool = True  # it is not tagged as some other language


def _code_in(reply: str, language: Language) -> Block:
    bare = language.bare(reply)
    if not FENCE.search(bare) and not re.search("</?think>", bare):
        return Block(reply, language)  # a program as it stands
    reply = REASONING.sub("", reply)
    blocks = _blocks(reply, language)
    fences = list(FENCE.finditer(reply))
    if len(fences) % 2 and not reply[fences[0].end() :].partition("\n")[0].strip():
        # The first fence has no tag and no partner, so it may close code that the prompt opened.
        before, after = reply[: fences[0].start()], reply[fences[0].end() :]
        if language.is_whole(before):
            blocks = [Block(before, language), *_blocks(after, language)]
        elif len(fences) == 1 and not re.search(r":\s*\Z", before):  # as in "Here it is:"
            blocks.insert(0, Block(before, language))
    blocks = [block for block in blocks if block.is_ours] or blocks or [Block(reply, language)]
    whole = [block for block in blocks if block.language.is_whole(block.text)]
    return whole[-1] if whole else max(blocks, key=lambda block: len(block.text))


def _blocks(reply: str, untagged: Language) -> list[Block]:
    blocks = []
    for found in BLOCK.finditer(reply):
        tagged = languages.called(found["tag"])
        is_ours = bool(tagged) or not found["tag"]
        blocks.append(Block(textwrap.dedent(found["code"]), tagged or untagged, is_ours))
    return blocks
