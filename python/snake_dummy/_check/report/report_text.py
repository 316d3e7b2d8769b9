"""A report for a terminal, within about one screen."""

import re
import textwrap
from itertools import zip_longest

from snake_dummy._check.report.account import Account
from snake_dummy._check.report.seconds import seconds_table
from snake_dummy._draw.board_text import board_lines
from snake_dummy._draw.columns import SCREEN, padded, text_table, width, wrapped
from snake_dummy._draw.view import status
from snake_dummy._native import Case

INPUT_LINES = 24
OUTPUT_LINES = 10
HABIT_LINES = 4  # of the output, where a habit is all that is wrong
BOARD_CELLS = 9


def report_text(account: Account, colour: bool) -> str:
    record, words = account.record, account.words

    def section(heading: str, sentences: list[str]) -> str:
        title = words(f"heading.{heading}")
        lines = [wrapped(sentence, "- ", "  ") for sentence in sentences]
        return "\n".join([f"\x1b[1m{title}\x1b[0m" if colour else title, *lines]) if lines else ""

    called = account.how_it_was_run()
    parts = [
        account.headline() + (f"\n{wrapped(called, '', '')}" if called else ""),
        section("wrong", account.what_is_wrong()),
    ]
    if record.verdict == "CE":
        parts.append(account.actual())
    if record.case is not None:
        parts.append(_case_and_answers(account, record.case))
        if account.shows_the_game:
            parts.append(_game(account, record.case, colour))
    parts += [section("warnings", account.other_warnings()), section("next", account.next_steps())]
    return "\n\n".join(filter(None, parts))


def _case_and_answers(account: Account, case: Case) -> str:
    words = account.words

    def abridged(text: str, most: int) -> str:
        lines = text.split("\n")
        if len(lines) <= most:
            return text
        left_out = words("report.more_lines", count=len(lines) - most + 2)
        middle = lines[most // 2 - 1 : 1 - most // 2]
        errors = [line for line in middle if re.match(r"\S*(Error|Exception)\b", line)][-1:]
        return "\n".join([*lines[: most // 2 - 1], *errors, left_out, *lines[1 - most // 2 :]])

    heading, given = account.given(case)
    shown = abridged(given, INPUT_LINES if account.shows_the_game else OUTPUT_LINES)
    lines = [f"{heading}:", shown, *([words("report.whole_input")] if shown != given else []), ""]
    if account.has_only_a_habit:  # any case shows that, and so it needs no room
        lines = [wrapped(f"{heading}: {' '.join(shown.split())}", "", "  ")]
    answers = [(words("heading.expected"), str(account.record.expected))]
    answers += account.streams()
    column = max(width(label) for label, _ in answers[:2]) + 1
    for label, text in answers:
        block = textwrap.indent(
            abridged(text, HABIT_LINES if account.has_only_a_habit else OUTPUT_LINES), "    "
        )
        lines.append(
            f"{label}:\n{block}" if "\n" in text else f"{padded(f'{label}:', column)} {text}"
        )
    return "\n".join(lines)


def _game(account: Account, case: Case, colour: bool) -> str:
    words, game = account.words, case.game()
    game.run()
    head, rows, marked = seconds_table(account, case)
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
