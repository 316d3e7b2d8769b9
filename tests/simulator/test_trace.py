import csv
import json

import pytest
from helpers import command, need_module
from hypothesis import given
from hypothesis import strategies as st
from oracle import SAMPLES, Oracle
from strategies import raw_cases

from snake_dummy import Case, Game, trace
from snake_dummy._game.trace import COLUMNS, rows_of

DIRECTIONS = "right", "down", "left", "up"
TEXT = "\n".join(str(Case(*sample)) for sample in SAMPLES)


def by_the_oracle(position, raw):
    game, rows = Oracle(*raw), [(position, 0, 1, 1, 1, "right", "", "")]
    while game.step():
        event, turn = "apple" * (len(game.body) > rows[-1][4]), game.turns.get(game.time, "")
        state = *game.body[0], len(game.body), DIRECTIONS[game.heading]
        rows.append((position, game.time, *state, event, turn))
    time, cause, cell, length = game.outcome
    return [*rows, (position, time, *cell, length, DIRECTIONS[game.heading], cause, "")]


EXPECTED = [row for at, raw in enumerate(SAMPLES) for row in by_the_oracle(at, raw)]


def rows(made):
    return list(zip(*(getattr(made, name).tolist() for name in COLUMNS), strict=True))


@given(st.lists(raw_cases(), max_size=3))
def test_every_second_is_the_oracles(raws):
    assert rows(trace(raws)) == [
        row for at, raw in enumerate(raws) for row in by_the_oracle(at, raw)
    ]


@given(raw_cases(), st.integers(0, 9), st.integers(1, 50))
def test_a_stream_may_begin_and_break_anywhere(raw, first, chunk):
    assert list(rows_of(Case(*raw), first, chunk)) == by_the_oracle(0, raw)[first:]


def test_a_game_is_traced_whole_and_left_as_it_is():
    game = Game(200_000)
    game.step()
    game.step("D")
    assert (rows(trace(game)), game.time) == (by_the_oracle(0, (200_000, [], {1: "D"})), 2)


def test_too_many_rows_are_refused_at_once():
    with pytest.raises(ValueError, match=r"10\^8 rows.*chunks"):
        trace([Case(6 * 10**7)] * 2)


def test_as_tables():
    made = trace(SAMPLES)
    assert str(made).splitlines()[4].split() == ["0", "3", "1", "4", "1", "down", "D"]
    assert made._repr_html_().count("<tr>") == len(made) + 1 == len(EXPECTED) + 1
    need_module("pandas")
    assert list(made.to_pandas().itertuples(index=False, name=None)) == EXPECTED
    assert [
        tuple(row.values()) for row in need_module("pyarrow").table(made).to_pylist()
    ] == EXPECTED


def test_the_command():
    head, *body = csv.reader(command("trace", "--csv", stdin=TEXT).stdout.splitlines())
    assert (tuple(head), body) == (COLUMNS, [list(map(str, row)) for row in EXPECTED])
    lines = command("trace", "-", "--json", "--zero-based", stdin=TEXT).stdout.splitlines()
    assert [json.loads(line)["col"] + 1 for line in lines] == [row[3] for row in EXPECTED]
    assert command("trace", "--boards", stdin=TEXT).stdout.count("The snake") == len(EXPECTED) - 3
