"""A report for a terminal, within about one screen."""

import re
import textwrap
from itertools import zip_longest

from snake_dummy._check.report.narrative import Narrative
from snake_dummy._check.report.seconds import seconds_table
from snake_dummy._draw.board_text import board_lines
from snake_dummy._draw.text_layout import SCREEN, padded, text_table, width, wrapped
from snake_dummy._draw.view import status
from snake_dummy._native import Case
from snake_dummy._support.messages import escaped

INPUT_LINES = 24
OUTPUT_LINES = 10
HABIT_LINES = 4  # of the output, where a habit is all that is wrong
BOARD_CELLS = 9
DIFF_COLOURS = {"-": 31, "+": 32}


def report_text(narrative: Narrative, colour: bool) -> str:
    data = narrative.data
    words = narrative.words

    def section(heading: str, sentences: list[str]) -> str:
        title = words(f"heading.{heading}")
        lines = [wrapped(sentence, "- ", "  ") for sentence in sentences]
        return "\n".join([f"\x1b[1m{title}\x1b[0m" if colour else title, *lines]) if lines else ""

    steps = [*narrative.next_steps(), *([narrative.fix.render(words)] if narrative.fix else [])]
    parts = [
        "\n".join(
            [narrative.headline(), *(wrapped(s, "", "") for s in narrative.how_it_was_run())]
        ),
        section("wrong", narrative.what_is_wrong()),
        section("seen", narrative.what_was_seen()),
    ]
    if not data._has_run:
        parts.append(narrative.actual())
    if data.case is not None:
        parts.append(_case_and_answers(narrative, data.case))
        if narrative.shows_the_game:
            parts.append(_game(narrative, data.case, colour))
    parts += [
        section("warnings", narrative.other_warnings()),
        "\n".join(filter(None, [section("next", steps), _fix(narrative, colour)])),
    ]
    return "\n\n".join(filter(None, parts))


def _fix(narrative: Narrative, colour: bool) -> str:
    """Gives the diff with no indentation of ours, and with its file's name for `patch`."""
    names = narrative.fix.diff.split("\n")[:2] if narrative.fix else []
    lines = (
        f"\x1b[{DIFF_COLOURS[line[0]]}m{line}\x1b[0m"
        if colour and line[0] in DIFF_COLOURS
        else line
        for line in narrative.fix_lines()
    )
    return "\n".join(["", *(escaped(name, keep="\t") for name in names), *lines])


def _case_and_answers(narrative: Narrative, case: Case) -> str:
    words = narrative.words

    def abridged(text: str, most: int) -> str:
        lines = text.split("\n")
        if len(lines) <= most:
            return text
        left_out = words("report.more_lines", count=len(lines) - most + 2)
        middle = lines[most // 2 - 1 : 1 - most // 2]
        errors = [line for line in middle if re.match(r"\S*(Error|Exception)\b", line)][-1:]
        return "\n".join([*lines[: most // 2 - 1], *errors, left_out, *lines[1 - most // 2 :]])

    heading, given = narrative.given(case)
    shown = abridged(given, INPUT_LINES if narrative.shows_the_game else OUTPUT_LINES)
    lines = [f"{heading}:", shown, *([words("report.whole_input")] if shown != given else []), ""]
    if narrative.has_only_a_habit:  # any case shows that, and so it needs no room
        lines = [wrapped(f"{heading}: {' '.join(shown.split())}", "", "  ")]
    answers = [(words("heading.expected"), str(narrative.data.expected))]
    answers += narrative.streams()
    column = max(width(label) for label, _ in answers[:2]) + 1
    for label, text in answers:
        block = textwrap.indent(
            abridged(text, HABIT_LINES if narrative.has_only_a_habit else OUTPUT_LINES), "    "
        )
        lines.append(
            f"{label}:\n{block}" if "\n" in text else f"{padded(f'{label}:', column)} {text}"
        )
    return "\n".join(lines)


def _game(narrative: Narrative, case: Case, colour: bool) -> str:
    words = narrative.words
    game = case.game()
    game.run()
    head, rows, marked = seconds_table(narrative, case)
    table = text_table([head, *rows], right=(0, 2, 5))
    if marked is not None:
        table[marked + 1] += "  <-"
    board = board_lines(game, colour, words, BOARD_CELLS)
    column = max(map(width, board))
    if column + 4 + max(map(width, table)) <= SCREEN:
        pairs = zip_longest(board, table, fillvalue="")
        picture = [f"{padded(left, column)}    {right}".rstrip() for left, right in pairs]
    else:
        picture = [*table, *board]
    ending = words("report.ends_at", status=status(game, words))
    return "\n".join([wrapped(ending, "", "  "), *picture, words("board.legend")])
