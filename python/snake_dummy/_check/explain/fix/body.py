"""Edits for mistakes with the body: its start cell, an eaten apple's cell, and its tail."""

import re
from collections.abc import Iterator

from snake_dummy._check.explain.fix.places import (
    NOTHING,
    Pair,
    Places,
    Store,
    calls_of,
    function_of,
    leaves,
    loops_round,
)
from snake_dummy._check.languages.edits import (
    Edit,
    inserted_after,
    inserted_at_start,
    inserted_before,
    joined,
    moved_before,
    replaced,
)
from snake_dummy._check.languages.syntax import Node

CONSTRUCTORS = ("__init__", "constructor")
MOST_CALLERS = 3  # between the mark of a cell and the loop that plays the game


def start_cell_not_body(places: Places) -> Iterator[Edit]:
    """A start that is written wrongly is put right. Otherwise the loop's mark is made once more."""
    origin, other = places.origins
    starts = [
        p for p in places.pairs if p.is_constant and p.first.text == p.second.text in ("0", "1")
    ]
    on_grids = [store for store in places.stores if store.pair in starts and store.pair.grid]
    yield from _with_the_brackets_of_a_cell(places, starts)
    for store in on_grids:
        for mark in places.marks:
            if mark.collection == store.collection and store.node.value:
                yield replaced(store.node.value, mark.value)
        if store.pair.first.text != origin:
            yield _at(origin, store.pair)
    yield from _marked_before_the_game(places, origin)
    for new in origin, other:
        moved = [_at(new, start) for start in starts if start.first.text != new]
        yield from [*moved, joined(moved)]
    yield from _marked_before_the_game(places, other)


def _at(origin: str, pair: Pair) -> Edit:
    return replaced(pair.first, origin) + replaced(pair.second, origin)


def _with_the_brackets_of_a_cell(places: Places, starts: list[Pair]) -> Iterator[Edit]:
    """A tuple never equals a list, so the first cell must be written as the others are."""
    forms = {mark.pair.node.text[0] for mark in places.marks if mark.pair.node.role == "sequence"}
    for start in (start.node for start in starts if start.node.role == "sequence"):
        for brackets in places.spelling.brackets:
            if brackets[0] in forms and start.text[0] in "([":
                cell = brackets[0] + start.text[1:-1] + brackets[1]
                is_the_whole_list = (
                    start.parent
                    and start.parent.parent
                    and start.parent.parent.callee.endswith("deque")
                )
                yield replaced(start, f"[{cell}]" if is_the_whole_list else cell)


def _marked_before_the_game(places: Places, origin: str) -> Iterator[Edit]:
    seen = set()
    for mark in places.marks:
        for statement in _for_the_start(mark, origin, places):
            if statement not in seen:
                seen.add(statement)
                yield from _before_the_game(statement, mark.node, MOST_CALLERS)


def _for_the_start(mark: Store, origin: str, places: Places) -> list[str]:
    """Writes the mark's statement for the start cell."""
    node, pair = mark.node, mark.pair
    if not node.holds(pair.node):  # the cell has a name
        item = node.arguments[-1]
        written = next(value for value in places.values_of(item.text) if value.holds(pair.node))
        text = node.syntax.text
        return [
            text[node.start : item.start]
            + pair.within(written, origin, origin)
            + text[item.end : node.end]
        ]
    statement = pair.within(node, origin, origin)
    if not node.value or not any(name.text.islower() for name in node.value.find("name")):
        return [statement]
    # The mark is the second, or the direction.
    return [statement, *(statement.removesuffix(node.value.text) + first for first in "01")]


def _before_the_game(statement: str, played: Node, callers: int) -> Iterator[Edit]:
    """Inserts it before the loop in which `played` runs, here or in a caller."""
    function, loops = function_of(played), loops_round(played)
    name = re.split(r"\W", statement)[0]
    calls = calls_of(function)[:1] if function and callers else []
    starts = [*reversed(loops)] or [played] * (callers < MOST_CALLERS)
    here = [_inserted_before_the_loop(start.statement, statement) for start in starts[:2]]
    further: list[Edit] = []
    if name in ("self", "this") and (owner := next(played.around("class"), None)):
        made = (f for f in owner.find("function") if f.name and f.name.text in CONSTRUCTORS)
        bodies = (body for function in made if (body := function.part("body")))
        further = [inserted_after(body.children[-1], statement) for body in bodies if body.children]
    elif function and calls:
        given = _argument_for(name, function, calls[0])
        further = [*_before_the_game(given + statement.removeprefix(name), calls[0], callers - 1)]
    runs_again = not loops or any(map(loops_round, calls))
    yield from [*further, *here] if runs_again else [*here, *further]


def _argument_for(name: str, function: Node, call: Node) -> str:
    """Gives what the caller calls a parameter, or a field of the object that it calls."""
    listed = next((node for node in function.find() if node.field == "parameters"), None)
    for parameter, argument in zip(listed.children if listed else [], call.arguments, strict=False):
        if name in (each.text for each in parameter.find("name")):
            return argument.text
    owner = call.callee.rpartition(".")[0] if any(function.around("class")) else ""
    return f"{owner}.{name}" if owner else name


def _inserted_before_the_loop(loop: Node, statement: str) -> Edit:
    """It joins the lines that set the game up, and so stays above the loop's own comment."""
    siblings = loop.parent.children if loop.parent else [loop]
    above = siblings[: siblings.index(loop)][-1:]
    if above and not above[0].find("block", "import"):
        return inserted_after(above[0], statement)
    return inserted_before(loop, statement)


def apple_cell_not_body(places: Places) -> Iterator[Edit]:
    """The cell is marked where the apple is cleared, or whether or not there was one."""
    for arm in dict.fromkeys(filter(None, map(places.apple_arm, places.apple_lookups))):
        others = [mark for mark in places.marks if not arm.holds(mark.node)]
        for store in (store for store in places.stores if arm.holds(store.node)):
            for mark in others:
                if store.node.value and store.collection == mark.collection:
                    yield replaced(store.node.value, mark.value)
        yield from (inserted_at_start(arm, mark.node.text) for mark in others)
    for mark in places.marks:
        if branch := next(mark.node.around("if"), None):
            yield moved_before(mark.node.statement, branch)


def tail_never_leaves(places: Places) -> Iterator[Edit]:
    """The tail's cell is cleared with its row and column swapped, or is not cleared at all."""
    for store in places.stores:
        if store.pair.grid and NOTHING.fullmatch(store.value) and store not in places.reading:
            row, col = store.pair.first, store.pair.second
            yield replaced(row, col.text) + replaced(col, row.text)


def tail_moves_first(places: Places) -> Iterator[Edit]:
    """A test that ends the game is moved up, before the `if` that moves the tail."""
    for block in places.syntax.find("block"):
        branches = [statement for statement in block.children if statement.role == "if"]
        for at, test in enumerate(branches):
            if leaves(test.part("consequence")) and not test.part("alternative"):
                earlier = (branch for branch in reversed(branches[:at]) if not leaves(branch))
                yield from (moved_before(test, branch) for branch in earlier)
