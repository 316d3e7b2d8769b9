"""A report for a browser or a notebook."""

import re
from html import escape

from snake_dummy._check.report.account import Account
from snake_dummy._check.report.layout import article, html_table
from snake_dummy._draw.replay import Player
from snake_dummy._draw.story import its_story
from snake_dummy._messages import escaped
from snake_dummy._native import Case

SOURCE_LINES, LINE_LENGTH, SOURCE_BYTES = 600, 300, 50_000
WITH_A_LINE = ("sanitizer", "compiler_warning")
# The marked line is brought into view within its own box.
SCROLL_TO_MARKS = """<script>for (const mark of document.querySelectorAll(".snake-report pre mark"))
mark.parentElement.scrollTop = mark.offsetTop - 120;</script>"""


def report_html(account: Account, place: str, name: str = "") -> str:
    record, words = account.record, account.words

    def section(heading: str, sentences: list[str]) -> str:
        marked = (re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)) for text in sentences)
        items = "".join(f"<li>{text}</li>" for text in marked)
        return f"<h3>{words(f'heading.{heading}')}</h3><ul>{items}</ul>" if items else ""

    passed = ' class="passed"' * (record.verdict == "AC")
    parts = [f"<p>{escape(name)}</p>" * bool(name), f"<h2{passed}>{account.headline()}</h2>"]
    parts.append(section("wrong", account.what_is_wrong()))
    if record.case is not None:
        parts.append(_evidence(account, record.case, place))
    elif not passed:
        parts.append(_box("", account.actual()))
    parts += [section("warnings", account.other_warnings()), section("next", account.next_steps())]
    if place != "notebook" or not passed or account.warnings():
        parts.append(_source(account))
    return article("".join(parts), words.lang)


def _box(heading: str, text: str) -> str:
    title = f"<h4>{heading}</h4>" * bool(heading)
    return f'<div>{title}<pre tabindex="0">{escape(text)}</pre></div>'


def _evidence(account: Account, case: Case, place: str) -> str:
    words, found = account.words, account.record._found
    boxes = [account.given(case), (words("heading.expected"), str(account.record.expected))]
    boxes += [(words("heading.actual"), account.actual()), *account.streams()]
    (head, *rows), marked = account.seconds(case)
    table = f"<div><h4>{words('heading.right_game')}</h4>{html_table(head, rows, marked)}</div>"
    its = its_story(case, **found("its_game")) if found("its_game") else None
    player = Player(case, words, its, found("parting").get("second", 0))
    return (
        f"<h3>{words('heading.evidence')}</h3>{player.html(place)}"
        f'<div class="row">{"".join(_box(*box) for box in boxes)}{table}</div>'
    )


def _source(account: Account) -> str:
    listing = account.record._found("listing")
    if not listing.get("text", "").strip():
        return ""
    warned = (v.get("line") for k, v in account.record._findings if k in WITH_A_LINE)
    marked = account.line() or next(warned, None)
    lines = list(enumerate(listing["text"].rstrip("\n").split("\n"), listing["first_line"]))
    shown, centre = [], (marked or 0) - listing["first_line"]
    room = SOURCE_BYTES
    # Of a very long one, the lines nearest to the mark.
    for number, line in sorted(lines, key=lambda at: abs(at[0] - lines[0][0] - centre))[
        :SOURCE_LINES
    ]:
        cut = line if len(line) <= LINE_LENGTH else f"{line[:LINE_LENGTH]}..."
        text = f"{number:4}  " + escape(escaped(cut.expandtabs(4)), quote=False)
        if (room := room - len(text.encode())) < 0:
            break
        shown.append((number, f"<mark>{text}</mark>" if number == marked else text))
    code = "\n".join(text for _, text in sorted(shown))
    if left_out := len(lines) - len(shown):
        code += "\n" + account.words("report.more_lines", count=left_out)
    heading = f"<h3>{account.words('heading.source')}</h3>"
    script = SCROLL_TO_MARKS * bool(marked)
    return f'{heading}<div class="source"><pre tabindex="0">{code}</pre></div>{script}'
