"""The templates of the pages. Whatever is put into one is escaped, unless it is `Markup`."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from snake_dummy._draw.page import compact
from snake_dummy._words import Words

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")


def rendered(template: str, words: Words, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(words=words, **values)


@cache
def _environment() -> Environment:
    import jinja2  # which a report in a terminal does without
    from markupsafe import Markup, escape

    def marked_up(sentence: str) -> Markup:
        """What stands between backticks is code."""
        return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(sentence))))

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["marked_up"] = marked_up
    environment.globals["style"] = Markup(compact(TEMPLATES / "report.css"))
    return environment
