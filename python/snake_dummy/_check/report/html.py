"""The pages. Whatever is put into a template is escaped, unless it is `Markup`."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from snake_dummy._check.report.findings import ItsGame, Listing
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.seconds import seconds_table
from snake_dummy._draw.page import compact
from snake_dummy._draw.replay import Player
from snake_dummy._draw.story import its_story
from snake_dummy._native import Case
from snake_dummy._support.messages import escaped
from snake_dummy._words import Words

SOURCE_LINES = 600
LINE_LENGTH = 300
SOURCE_BYTES = 50_000
ESCAPED_BYTES = 4  # that a character such as < gains in a page


class CasesTried(NamedTuple):
    """The table that `run` puts above the report."""

    head: list[str]
    rows: list[list[str]]
    failed: list[int]
    said: list[str]


class SourceShown(NamedTuple):
    lines: list[tuple[int, str]]
    marked: list[int]
    left_out: int


def report_html(
    narrative: Narrative, place: str, name: str, score: str = "", tried: CasesTried | None = None
) -> str:
    """Renders a report. With a `score` it is one of a class, and links back to the others."""
    data = narrative.data
    case = data.case
    boxes = []
    if case is not None:
        expected = narrative.words("heading.expected"), str(data.expected)
        boxes = [narrative.given(case), expected, *narrative.streams()]
    game = case if narrative.shows_the_game else None
    needs_no_source = place == "notebook" and data.verdict == "AC" and not narrative.warnings()
    return rendered(
        "report",
        narrative.words,
        narrative=narrative,
        verdict=data.verdict,
        has_run=data._has_run,
        name=name,
        score=score,
        tried=tried,
        boxes=boxes,
        player=_player(narrative, game, place) if game is not None else "",
        seconds=seconds_table(narrative, game) if game is not None else None,
        source=SourceShown([], [], 0) if needs_no_source else _source(narrative),
    )


def _player(narrative: Narrative, case: Case, place: str) -> str:
    words = narrative.words
    part = narrative.divergence
    its = narrative.data._found(ItsGame)
    names = [words("heading.right_game")]
    if part and its:
        names.append(words("heading.watched" if part.head else "heading.modelled"))
    with suppress(ValueError):  # `run` takes cases that are too large to replay
        return Player(
            case, words, names, its_story(**vars(its)) if its else None, part.second if part else 0
        ).html(place)
    return ""


def _source(narrative: Narrative) -> SourceShown:
    listing = narrative.data._found(Listing)
    if not listing or not listing.text.strip():
        return SourceShown([], [], 0)
    marked = narrative.marked_lines()
    lines = list(enumerate(listing.text.rstrip("\n").split("\n"), listing.first_line))
    shown = []
    centre = marked[0] if marked else 0
    room = SOURCE_BYTES
    # Of a very long one, the lines nearest to the mark.
    for number, line in sorted(lines, key=lambda at: abs(at[0] - centre))[:SOURCE_LINES]:
        cut = line if len(line) <= LINE_LENGTH else f"{line[:LINE_LENGTH]}..."
        text = f"{number:4}  {escaped(cut.expandtabs(4))}"
        room -= len(text.encode()) + ESCAPED_BYTES * sum(map(text.count, "<>&'\""))
        if room < 0:
            break
        shown.append((number, text))
    return SourceShown(sorted(shown), marked, len(lines) - len(shown))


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
