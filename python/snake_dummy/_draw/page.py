"""What every saved page and notebook output shares."""

import html
import re
from functools import cache
from pathlib import Path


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


@cache
def compact(path: Path) -> str:
    """A script or a style sheet without its indents and whole-line comments."""
    return re.sub(r"(?m)^\s*(?://.*\n|/\*.*\*/\n)?", "", path.read_text(encoding="utf-8"))
