"""Finding the variables that hold the head, by their values in games made for the purpose.

Any two ints, any pair, and either end of any sequence could be the head. The real one takes the
right head's cells one after another, and moves about as often as the solution's answer says.
"""

from collections.abc import Iterator
from itertools import pairwise, permutations, takewhile

from snake_dummy._check.cases.tricky import walk
from snake_dummy._check.explain.watch.recording import (
    FRAMES,
    Frame,
    Head,
    Path,
    Recording,
    Variable,
)
from snake_dummy._check.explain.watch.writing import Writing

# Each wall, a bite and a near miss. The first runs are long, for a snake that cannot turn.
KNOWN_GAMES = [
    walk(11, ">10", [3, 6, 7, 9], unused=[30]),
    walk(12, ">7 v5 <4 v3 >6 ^4 <2 ^1", [2, 4, 9, 13, 18]),
    walk(9, ">6 v2 <1 ^2", range(2, 8)),
    walk(10, ">5 v2 <2 ^2 >5 v6 <3", [2, 3, 4, 6]),
    walk(8, ">4 v4 >2 v1", [2, 3, 6], unused=[40]),
]
# Unrelated counters follow a straight run by chance, and sometimes one turn.
BEYOND_CHANCE = 12  # seconds followed after the first turns
FIRST_RUNS = 20  # seconds followed in all, by what is written as a cell


def followed(recording: Recording, path: Path) -> int:
    """For how many seconds the path is the right one."""
    pairs = zip(path.cells[1:], recording.truth, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1].head, pairs))


def follows_turns(known_games: list[Recording], paths: list[Path]) -> bool:
    turned = (
        followed(a, path) - a.case.turns[0][0] for a, path in zip(known_games, paths, strict=True)
    )
    return sum(max(0, seconds) for seconds in turned) >= BEYOND_CHANCE


def find_head(known_games: list[Recording], code: Writing) -> Head | None:
    scored = []
    for head in _candidate_heads(known_games[0]):
        paths = [known.path(head) for known in known_games]
        seconds = list(map(followed, known_games, paths))
        is_a_cell = len(head.variables) == 1 or bool(code.as_a_cell(head.variables))
        keeps_time = all(map(_keeps_time, known_games, paths))
        fits = all(map(_fits_the_answer, known_games, paths))
        if not (keeps_time or is_a_cell):
            continue  # two counters that have nothing to do with each other
        if not (fits or (is_a_cell and _is_clock(known_games, paths))):
            continue  # it leaves the right path in a game that the solution gets right
        # Following the turns is proof enough. A snake that cannot turn shows only straight runs, as
        # the counters of a loop over the board do too, so then it must also look like a head.
        has_a_clock = keeps_time and any(known.answer for known in known_games)
        runs_straight = is_a_cell and sum(seconds) >= FIRST_RUNS
        if (keeps_time and follows_turns(known_games, paths)) or (
            runs_straight and (has_a_clock or all(map(_walks, paths)))
        ):
            # The one that moves first shows the cell struck, and comes before the body moves.
            scored.append((-sum(seconds), not is_a_cell, paths[0].events[1:2], head.label, head))
    return min(scored, key=lambda score: score[:4])[-1] if scored else None


def _candidate_heads(known: Recording) -> Iterator[Head]:
    """Gives the variables that make the first three moves."""
    values = {variable: known.values(variable) for variable in known.changed_at}
    ints = [name for name in values if any(type(value) is int for value in values[name])]
    shapes: list[tuple[tuple[Variable, ...], int | None, list[Frame]]] = [
        ((row, col), None, FRAMES[:2])
        for row, col in permutations(ints, 2)
        if {2, 3} <= {*values[col]} and {0, 1} & {*values[row]}
        if row[0] == col[0] or "" in (row[0], col[0])
    ]
    sequences = [name for name in values if any(type(value) is tuple for value in values[name])]
    shapes += [((name,), end, FRAMES) for name in sequences for end in (None, 0, -1)]
    for variables, end, frames in shapes:
        for frame in frames:
            head = Head(variables, end, frame)
            moves = (at for at, cell in known.readings(head) if cell == (1, 2) and at)
            for mover in dict.fromkeys(known.events[at - 1].where for at in moves):
                if followed(known, known.path(head._replace(mover=mover))) >= 3:
                    yield head._replace(mover=mover)


def _keeps_time(known: Recording, path: Path) -> bool:
    """A head moves about as often as the answer says."""
    return known.answer is None or -2 <= len(path.cells) - 1 - known.answer <= 1


def _is_clock(known_games: list[Recording], paths: list[Path]) -> bool:
    """Whether every answer, some of them wrong, is the count of its moves in the same way."""
    answered = [
        (a.answer, p) for a, p in zip(known_games, paths, strict=True) if a.answer is not None
    ]
    wrong = sum(known.answer not in (None, len(known.truth)) for known in known_games)
    return wrong >= 2 and len({answer - len(path.cells) for answer, path in answered}) == 1


def _fits_the_answer(known: Recording, path: Path) -> bool:
    """A right answer to a game with turns comes, all but always, from the right path."""
    if known.answer != len(known.truth) or known.answer == known.case.n:
        return True
    return len(path.cells) - 1 == followed(known, path) >= known.answer - 1


def _walks(path: Path) -> bool:
    """Whether it moves a cell at a time, which the counters of a loop over the board do not."""
    return all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path.cells))
