"""What every saved page and notebook output shares."""

import html
import re
from collections.abc import Iterable, Sequence

from snake_dummy._render.words import resource


def document(title: str, body: str, lang: str) -> str:
    return f"""\
<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{html.escape(title)}</title>
<style>body {{ margin: 8px; font-family: system-ui, sans-serif; }}</style>
</head>
<body>
{body}
</body>
</html>
"""


def article(content: str, lang: str) -> str:
    # The last two classes keep a notebook from reading a program's dollar signs as mathematics.
    classes = "snake-report tex2jax_ignore mathjax_ignore"
    style = f"<style>{compact('report.css')}</style>"
    return f'<div class="{classes}" lang="{lang}">{style}{content}</div>'


def compact(name: str) -> str:
    """A script or a style sheet without its indents and whole-line comments."""
    return re.sub(r"(?m)^\s*(?://.*\n|/\*.*\*/\n)?", "", resource(name))


def html_table(head: Sequence[str], rows: Iterable[Sequence[str]], marked: int = -1) -> str:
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
