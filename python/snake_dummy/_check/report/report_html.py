"""A report for a browser or a notebook."""

from contextlib import suppress
from html import escape

from snake_dummy._check.findings import ItsGame, Listing
from snake_dummy._check.report.layout import article, html_table, marked_up
from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.seconds import seconds_table
from snake_dummy._draw.replay import Player
from snake_dummy._draw.story import its_story
from snake_dummy._messages import escaped
from snake_dummy._native import Case

SOURCE_LINES = 600
LINE_LENGTH = 300
SOURCE_BYTES = 50_000
# The first marked line is brought into view within its own box.
SCROLL_TO_MARKS = """<script>
for (const box of document.querySelectorAll(".snake-report .source pre"))
box.scrollTop = (box.querySelector("mark")?.offsetTop ?? 0) - 60;</script>"""


def report_html(narrative: Narrative, place: str, above: str = "", below: str = "") -> str:
    """`above` is HTML for a line over the headline, and `below` is HTML to follow it."""
    data = narrative.data
    words = narrative.words

    def section(heading: str, sentences: list[str]) -> str:
        items = "".join(f"<li>{marked_up(text)}</li>" for text in sentences)
        return f"<h3>{words(f'heading.{heading}')}</h3><ul>{items}</ul>" if items else ""

    passed = ' class="passed"' if data.verdict == "AC" else ""
    parts = [f"<p>{above}</p>" if above else "", f"<h2{passed}>{narrative.headline()}</h2>", below]
    parts += [f"<p>{marked_up(sentence)}</p>" for sentence in narrative.how_it_was_run()]
    parts.append(section("wrong", narrative.what_is_wrong()))
    if data.verdict == "CE":
        parts.append(_box("", narrative.actual()))
    if data.case is not None:
        parts.append(_evidence(narrative, data.case, place))
    parts += [
        section("warnings", narrative.other_warnings()),
        section("next", narrative.next_steps()),
    ]
    if place != "notebook" or not passed or narrative.warnings():
        parts.append(_source(narrative))
    return article("".join(parts), words.lang)


def _box(heading: str, text: str) -> str:
    title = f"<h4>{heading}</h4>" if heading else ""
    return f'<div>{title}<pre tabindex="0">{escape(text)}</pre></div>'


def _evidence(narrative: Narrative, case: Case, place: str) -> str:
    words = narrative.words
    found = narrative.data._found
    boxes = [narrative.given(case), (words("heading.expected"), str(narrative.data.expected))]
    boxes += narrative.streams()
    heading = f"<h3>{words('heading.evidence')}</h3>"
    texts = "".join(_box(*box) for box in boxes)
    if not narrative.shows_the_game:
        return f'{heading}<div class="row">{texts}</div>'
    head, rows, marked = seconds_table(narrative, case)
    table = f"<div><h4>{words('heading.right_game')}</h4>{html_table(head, rows, marked)}</div>"
    part = narrative.parting
    its = found(ItsGame)
    player = ""
    names = [words("heading.right_game")]
    if part and its:
        names.append(words("heading.watched" if part.head else "heading.modelled"))
    with suppress(ValueError):  # `run` takes cases that are too large to replay
        player = Player(
            case, words, names, its_story(**vars(its)) if its else None, part.second if part else 0
        ).html(place)
    return f'{heading}{player}<div class="row">{texts}{table}</div>'


def _source(narrative: Narrative) -> str:
    listing = narrative.data._found(Listing)
    marked = narrative.marked_lines()
    if not listing or not listing.text.strip():
        return ""
    lines = list(enumerate(listing.text.rstrip("\n").split("\n"), listing.first_line))
    shown = []
    centre = marked[0] if marked else 0
    room = SOURCE_BYTES
    # Of a very long one, the lines nearest to the mark.
    for number, line in sorted(lines, key=lambda at: abs(at[0] - centre))[:SOURCE_LINES]:
        cut = line if len(line) <= LINE_LENGTH else f"{line[:LINE_LENGTH]}..."
        text = f"{number:4}  " + escape(escaped(cut.expandtabs(4)), quote=False)
        if (room := room - len(text.encode())) < 0:
            break
        shown.append((number, f"<mark>{text}</mark>" if number in marked else text))
    code = "\n".join(text for _, text in sorted(shown))
    if left_out := len(lines) - len(shown):
        code += "\n" + narrative.words("report.more_lines", count=left_out)
    heading = f"<h3>{narrative.words('heading.source')}</h3>"
    script = ""
    if marked:
        heading += f"<p><small><mark>{narrative.words('report.marked')}</mark></small></p>"
        script = SCROLL_TO_MARKS
    return f'{heading}<div class="source"><pre tabindex="0">{code}</pre></div>{script}'
