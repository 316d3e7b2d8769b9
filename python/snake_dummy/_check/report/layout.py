"""What the pages of reports and grades share."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from snake_dummy._draw.page import compact


def article(content: str, lang: str) -> str:
    # The last two classes keep a notebook from reading a program's dollar signs as mathematics.
    classes = "snake-report tex2jax_ignore mathjax_ignore"
    style = f"<style>{compact(Path(__file__).with_name('report.css'))}</style>"
    return f'<div class="{classes}" lang="{lang}">{style}{content}</div>'


def html_table(
    head: Sequence[str], rows: Iterable[Sequence[str]], marked: int | None = None
) -> str:
    """The cells are HTML already."""
    header = "".join(f"<th>{name}</th>" for name in head)
    body = "".join(
        ('<tr class="marked">' if at == marked else "<tr>")
        + "".join(f"<td>{cell}</td>" for cell in row)
        + "</tr>"
        for at, row in enumerate(rows)
    )
    table = f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="scrolls">{table}</div>'


def marked_up(sentence: str) -> str:
    """The sentence as HTML, with what stands between backticks as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(sentence))
