"""Finding a head that goes astray at once, and so cannot be known by following the right one.

It is a cell that the code works out by adding, exactly once for each second of the answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from snake_dummy._check.explain.watch.recording import FRAMES, Frame, Head, Recording, Variable
from snake_dummy._check.explain.watch.writing import Writing
from snake_dummy._puzzle.geometry import Cell

ENOUGH_ANSWERS = 4  # for a count of steps not to match them all by chance
AS_IT_STANDS = Frame(first=1)  # leaves the solution's own numbers unchanged


def find_head_by_its_steps(games: list[Recording], code: Writing) -> Head | None:
    """Gives the cell that moves first, of those that could be the head."""
    answered = [game for game in games if game.answer is not None]
    if len(answered) < ENOUGH_ANSWERS:
        return None
    first_events: dict[Head, int] = {}
    for head in _cells_that_get_sums(answered, code):
        if first_move := _first_move_if_it_keeps_time(head, answered):
            counting = next((f for f in FRAMES if f.cell(first_move) == (1, 2)), AS_IT_STANDS)
            first_events[head._replace(frame=counting)] = answered[0].path(head).events[1]
    return min(first_events, key=first_events.__getitem__, default=None)


def _first_move_if_it_keeps_time(head: Head, games: list[Recording]) -> Cell | None:
    """Its first cell, if that is always the same and it moves once for each second answered."""
    moves = [game.path(head).cells[1:] for game in games]
    if [*map(len, moves)] != [game.answer for game in games] or not all(moves):
        return None
    first, *others = {cells[0] for cells in moves}
    # Behind a thicker wall, the right first move may be any (k, k + 1).
    may_be_right = min(first) > 1 and abs(first[0] - first[1]) == 1
    return None if others or may_be_right else first


def _cells_that_get_sums(games: list[Recording], code: Writing) -> Iterator[Head]:
    """Each variable, and each two that are written as a cell, with the lines that add to them."""
    lines = _lines_with_sums(games, code)
    for (variable, end), steps in lines.items():
        yield Head((variable,), end, AS_IT_STANDS, steps=frozenset(steps))
    for pair in combinations([variable for variable, end in lines if end is None], 2):
        steps = lines[pair[0], None] | lines[pair[1], None]
        if written := code.as_a_cell(pair):
            yield Head(written, None, AS_IT_STANDS, steps=frozenset(steps))


def _lines_with_sums(
    games: list[Recording], code: Writing
) -> dict[tuple[Variable, int | None], set[int]]:
    """Gives the lines that add to each variable, or to one end of a sequence."""
    recorded = {variable for game in games for variable in game.changed_at}
    functions = {event.line: event.function for game in games for event in game.events}
    lines: dict[tuple[Variable, int | None], set[int]] = defaultdict(set)
    for line, name, end in code.sums():
        # A branch that was never taken lies in the function of the last line above it that was.
        above = max((at for at in functions if 0 < at <= line), default=0)
        function = functions.get(above, "")
        lines[(function if (function, name) in recorded else "", name), end].add(line)
    return lines
