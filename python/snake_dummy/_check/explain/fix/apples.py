"""Edits for mistakes with the apples: one that stays, and those that lie on the wrong cell."""

from collections.abc import Iterator

from snake_dummy._check.explain.fix.places import (
    APPLE,
    NOTHING,
    READS,
    Lookup,
    Pair,
    Places,
    condition_round,
    loops_round,
    pair_of,
)
from snake_dummy._check.languages.edits import (
    Edit,
    inserted_after,
    inserted_at_start,
    joined,
    replaced,
    shifted,
    with_an_else,
)
from snake_dummy._check.languages.syntax import Node

FALSE = {"True": "False", "true": "false"}


def apple_not_removed(places: Places) -> Iterator[Edit]:
    searches = [*_searches(places)]
    named = [test for test in searches if APPLE.search(loops_round(test)[0].text)]
    for test in named:
        yield from _struck_from_the_list(test, places)
    for lookup in places.apple_lookups:
        yield from _removed_where_it_is_found(lookup, places)
    for test in (test for test in searches if test not in named):
        yield from _struck_from_the_list(test, places)


def _removed_where_it_is_found(lookup: Lookup, places: Places) -> Iterator[Edit]:
    removals = lookup.removals or [f"{lookup.node.text} = {v}" for v in _no_apple(lookup, places)]
    branch, arm = condition_round(lookup.node), places.apple_arm(lookup)
    if arm:
        for store in places.stores:  # it clears the wrong cell
            if arm.holds(store.node) and store.pair.grid == lookup.collection:
                yield replaced(store.pair.node, lookup.node.text)
        yield from (inserted_at_start(arm, removal) for removal in removals)
    elif branch and not branch.part("alternative"):
        yield from (with_an_else(branch, removal) for removal in removals)
    elif not branch:
        yield from (inserted_after(lookup.node.statement, removal) for removal in removals)


def _no_apple(lookup: Lookup, places: Places) -> list[str]:
    """Gives what the cell could hold instead: the body's mark, if they share the grid, or
    nothing.
    """
    apple = places.apples.value if places.apples else ""
    same = [store for store in places.stores if store.collection == lookup.collection]
    marks = [store.value for store in places.marks if store in same and store.value != apple]
    cleared = [store.value for store in same if NOTHING.fullmatch(store.value)]
    return [*marks[:1], *(cleared[:1] or [FALSE.get(apple, "0")])]


def _searches(places: Places) -> Iterator[Node]:
    """Gives each comparison that a loop makes with the items of a list, one for each `if`."""
    for branch in places.syntax.find("if"):
        if (loops := loops_round(branch)) and (condition := branch.part("condition")):
            own = loops[0].part("left", "name", "declarator", "update", "increment")
            variables = {name.text for name in own.find("name")} if own else set()
            tests = (test for test in condition.find("binary") if test.operator in ("==", "==="))
            sides = (part for test in tests for part in test.find("index", "member", "name"))
            items = [s for s in sides if variables & {name.text for name in s.find("name")}]
            yield from items[:1]


def _struck_from_the_list(item: Node, places: Places) -> Iterator[Edit]:
    """The apple is taken out of the list, or moved off the board."""
    loop, branch = loops_round(item)[0], condition_round(item)
    if not (arm := branch and branch.part("consequence")):
        return
    each, among = loop.part("left"), loop.part("right")
    if each and among and among.role != "call":
        written = f"({each.text})" if each.role == "sequence" else each.text
        for form in places.spelling.removals.get("in", ())[:1]:
            yield inserted_at_start(arm, form.format(all=among.text, item=written))
    if item.role != "name":
        yield inserted_at_start(arm, f"{item.text} = -1")
    if item.role == "index" and item.children[0].role == "index" and places.spelling.brackets:
        yield inserted_at_start(arm, f"{item.children[0].text} = (-1, -1)")


def row_col_swapped(places: Places) -> Iterator[Edit]:
    def swapped(first: Node, second: Node) -> Edit:
        return replaced(first, second.text) + replaced(second, first.text)

    for pairs in _cells_of_apples(places):
        yield joined(swapped(pair.first, pair.second) for pair in pairs)
    # The two numbers may also be named the other way round as they are read.
    for node in places.syntax.find("sequence", "call"):
        parts = node.children if node.role == "sequence" else node.arguments[1:]
        is_read = READS.search(node.statement.text) or APPLE.search(node.statement.text)
        if is_read and len(parts) == 2 and not pair_of(node.parent or node):
            yield swapped(*parts)


def apples_off_by_one(places: Places, down: int, right: int) -> Iterator[Edit]:
    """The apples lie so far from where they should."""
    for pairs in _cells_of_apples(places):
        # Where an apple is stored, it is moved back. Where it is looked for, the look follows it.
        sign = -1 if any(pairs[0] == store.pair for store in places.reading) else 1
        for first, second in dict.fromkeys([(down, right), (right, down)]):
            moves = ((p.first, first) for p in pairs), ((p.second, second) for p in pairs)
            yield joined(shifted(node, sign * by) for some in moves for node, by in some)


def _cells_of_apples(places: Places) -> Iterator[list[Pair]]:
    """Gives the cell that is stored; then, for each collection, all that the game looks up."""
    yield from ([store.pair] for store in [places.apples, *places.reading[:2]] if store)
    for name in dict.fromkeys(lookup.collection for lookup in places.apple_lookups):
        uses = [each.node for each in places.lookups if each.collection == name]
        uses += [call for call in places.syntax.find("call") if call.callee.startswith(f"{name}.")]
        uses += [store.pair.node for store in places.stores if store.pair.grid == name]
        read = {store.pair for store in places.reading}
        pairs = (next(filter(None, map(pair_of, use.find())), None) for use in uses)
        if played := [pair for pair in dict.fromkeys(pairs) if pair and pair not in read]:
            yield played


def never_grows(places: Places) -> Iterator[Edit]:
    """A tuple is looked for among lists, or a list among tuples."""
    for name in dict.fromkeys(lookup.collection for lookup in places.lookups if lookup.removals):
        uses = [each.node for each in places.lookups if each.collection == name]
        uses += places.syntax.calls(r"[\w.]+\.remove")
        cells = [cell for use in uses for cell in use.find("sequence") if name in use.code]
        for ends in places.spelling.brackets:
            yield joined(replaced(cell, cell.text[1:-1].join(ends)) for cell in cells)
