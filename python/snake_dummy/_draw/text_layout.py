"""Text that lines up in a terminal, where a Korean letter is two columns wide."""

import re
from collections.abc import Sequence

SCREEN = 80
# These stay in one piece: a cell such as (3, 4), a sum such as n + 1, and a little quoted code.
WORD = re.compile(r"(?:\(-?\d+, -?\d+\)|\bn [-+*] |`[^`]{1,40}`|[^ ])+|(?<= )(?= )")


def width(text: str) -> int:
    from wcwidth import wcswidth  # slow to load

    return max(0, int(wcswidth(re.sub(r"\x1b\[[0-9;]*m", "", text))))


def padded(text: str, columns: int, right: bool = False) -> str:
    space = " " * (columns - width(text))
    return space + text if right else text + space


def text_table(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """`right` lists the columns that are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(padded(cell, widths[at], at in right) for at, cell in enumerate(row)).rstrip()
        for row in rows
    ]


def wrapped(text: str, first: str, indent: str) -> str:
    lines = [first]
    for index, word in enumerate(WORD.findall(text)):
        if index and width(f"{lines[-1]} {word}") > SCREEN:
            lines.append(indent + word)
        else:
            lines[-1] += f" {word}" if index else word
    return "\n".join(lines)
