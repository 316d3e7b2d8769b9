"""Finding a head that goes astray at once, and so cannot be known by following the right one.

It is a cell that the code works out by adding, exactly once for each second of the answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from snake_dummy._check.explain.watch.head import Writing
from snake_dummy._check.explain.watch.recording import FRAMES, Frame, Head, Recording, Variable

ENOUGH_ANSWERS = 4  # for a count of steps not to match them all by chance
LONGEST_LINE = 300  # a language's patterns are slow on a table pasted into one line


def find_head_by_its_steps(games: list[Recording], code: Writing) -> Head | None:
    answered = [game for game in games if game.answer is not None]
    if len(answered) < ENOUGH_ANSWERS:
        return None
    found = []
    for head in _stepped(answered, code):
        paths = [game.path(head) for game in answered]
        if any(len(p.cells) - 1 != g.answer for p, g in zip(paths, answered, strict=True)):
            continue
        first, *others = {tuple(path.cells[1:2]) for path in paths}
        # WithoutHabits a thicker wall, the right first move may be any (k, k + 1).
        if first and not others and not (min(first[0]) > 1 == abs(first[0][0] - first[0][1])):
            frame = next((f for f in FRAMES if f.cell(first[0]) == (1, 2)), head.frame)
            found.append((paths[0].events[1], head._replace(frame=frame)))
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _stepped(games: list[Recording], code: Writing) -> Iterator[Head]:
    """Each variable, and each two that are written as a cell, with the lines that add to them."""
    known = {variable for game in games for variable in game.changed_at}
    functions = {event.line: event.function for game in games for event in game.events}
    lines: dict[tuple[Variable, int | None], set[int]] = defaultdict(set)
    function = ""
    for line, text in enumerate(code.listing.text.split("\n"), code.listing.first_line):
        function = functions.get(line, function)  # a branch not taken lies beside one that was
        for name, end in code.recorder.sums(text) if len(text) <= LONGEST_LINE else []:
            scope = function if (function, name) in known else ""
            lines[(scope, name), end].add(line)
    as_given = Frame(1)
    for (variable, end), steps in lines.items():
        yield Head((variable,), end, as_given, steps=frozenset(steps))
    for pair in combinations([variable for variable, end in lines if end is None], 2):
        steps = lines[pair[0], None] | lines[pair[1], None]
        if written := code.as_a_cell(pair):
            yield Head(written, None, as_given, steps=frozenset(steps))
