"""Finding a head that goes astray at once, and so cannot be known by following the right one.

It is a cell that the code works out by adding, exactly once for each second of the answer.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations

from snake_dummy._check.explain.recording import FRAMES, Frame, Head, Recording, Variable
from snake_dummy._check.explain.variables import written_as_a_cell
from snake_dummy._check.run.record import Listing

ENOUGH_ANSWERS = 4
LONGEST_STATEMENT = 300  # the patterns are slow on a table pasted into one line
_SUM = r"[^#%]*[\w\])]\s*[-+][^#%]*(?:#|$)"  # with a remainder, it is a direction
ASSIGNS = re.compile(rf"(?:^|:)\s*([\w., ]+?)\s*(?:[-+]=|=(?!=){_SUM})")
APPENDS = re.compile(rf"([\w.]+)\.(append\(|appendleft\(|insert\(0,){_SUM}")


def find_stray_head(games: list[Recording], listing: Listing) -> Head | None:
    answered = [game for game in games if game.answer is not None]
    if len(answered) < ENOUGH_ANSWERS:
        return None
    found = []
    for head in _stepped(answered, listing):
        paths = [game.path(head) for game in answered]
        if any(len(p.cells) - 1 != g.answer for p, g in zip(paths, answered, strict=True)):
            continue
        first, *others = {tuple(path.cells[1:2]) for path in paths}
        # Behind a thicker wall, the right first move may be any (k, k + 1).
        if first and not others and not (min(first[0]) > 1 == abs(first[0][0] - first[0][1])):
            frame = next((f for f in FRAMES if f.cell(first[0]) == (1, 2)), head.frame)
            found.append((paths[0].events[1], head._replace(frame=frame)))
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _stepped(games: list[Recording], listing: Listing) -> Iterator[Head]:
    known = {variable for game in games for variable in game.changed_at}
    functions = {event.line: event.function for game in games for event in game.events}
    lines: dict[tuple[Variable, int | None], set[int]] = defaultdict(set)
    function = ""
    for line, text in enumerate(listing.text.split("\n"), listing.first_line):
        function = functions.get(line, function)  # a branch not taken lies beside one that was
        for name, end in chain.from_iterable(map(_targets, text.split(";"))):
            scope = function if (function, name) in known else ""
            lines[(scope, name), end].add(line)
    as_given = Frame(1)
    for (variable, end), steps in lines.items():
        yield Head((variable,), end, as_given, steps=frozenset(steps))
    for pair in combinations([variable for variable, end in lines if end is None], 2):
        steps = lines[pair[0], None] | lines[pair[1], None]
        if written := written_as_a_cell(pair, listing.text):
            yield Head(written, None, as_given, steps=frozenset(steps))


def _targets(text: str) -> list[tuple[str, int | None]]:
    """The names that a statement gives a sum to, and for a sequence at which end."""
    if len(text) > LONGEST_STATEMENT:
        return []
    if found := APPENDS.search(text):
        return [(found[1], -1 if found[2] == "append(" else 0)]
    found = ASSIGNS.search(text)
    return [(name.strip(), None) for name in found[1].split(",")] if found else []
