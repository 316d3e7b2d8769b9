"""Edits for mistakes with the seconds, the turns and the walls."""

import re
from collections.abc import Iterator

from snake_dummy._check.explain.fix.places import Places, leaves, loops_round
from snake_dummy._check.languages.edits import (
    Edit,
    between,
    inserted_after,
    joined,
    replaced,
    shifted,
)
from snake_dummy._check.languages.language import Code
from snake_dummy._check.languages.syntax import Node
from snake_dummy._puzzle.mistakes import Bound

NEVER_REACHED = "20000"  # the longest game lasts 10,000 seconds
OTHER_ORDER = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
OTHER_LETTER = {"D": "L", "L": "D"}
NEAR = 3  # a loop, its count and its answer may each be one off


def stops_too_early(places: Places, bound: Bound) -> Iterator[Edit]:
    """A bound that is a loop's whole condition is dropped, and any other is raised."""
    limits = _limits(places, bound)
    for limit in limits:
        if bound.from_last_turn:
            yield from (shifted(limit, more) for more in range(1, NEAR + 1))
        else:
            yield _without_the_bound(limit, places)
            yield replaced(limit, NEVER_REACHED)
    if not bound.power:  # such as the size of an array for each second, which must grow with it
        yield joined(_raised(limit, bound) for limit in _numbers_near(bound.plus, places))


def _raised(number: Node, bound: Bound) -> Edit:
    return replaced(number, str(int(NEVER_REACHED) + max(0, int(number.text) - bound.plus)))


def _limits(places: Places, bound: Bound) -> list[Node]:
    """Gives what could be the bound, with what a loop's first line holds first."""
    heads = [part for loop in places.syntax.find("loop") if (part := _limit_of(loop))]
    if not bound.power:
        found = _numbers_near(bound.plus, places)
    elif bound.power == 1:  # as the second of a last turn of its own making
        found = [pair.first for pair in places.pairs if pair.second in _letters(places)]
    else:
        found = [node for node in places.syntax.find("binary", "call") if _is_a_square(node)]
    holding = [head for head in heads if any(map(head.holds, found))]
    others = [_with_its_sum(node) for node in found if not any(h.holds(node) for h in heads)]
    # The loop of the game can be left, and is more often the last than the first.
    rest = [head for head in heads if head not in holding and leaves(next(head.around("loop")))]
    return [*holding, *reversed(others), *reversed(rest)]


def _with_its_sum(value: Node) -> Node:
    """Gives the whole of `n * n + 1`."""
    outer = value.parent
    return outer if outer and outer.role == "binary" and outer.operator in ("+", "-") else value


def _limit_of(loop: Node) -> Node | None:
    """Gives the `b` of `while a < b`, or of `range(a, b)`."""
    head = loop.part("condition", "right")
    if head and head.callee == "range":
        return head.arguments[:2][-1] if head.arguments else None
    tests = [test for test in head.find("binary") if test.operator in ("<", "<=")] if head else []
    return tests[-1].children[-1] if tests else None


def _numbers_near(second: int, places: Places) -> list[Node]:
    numbers = (node for node in places.syntax.find("number") if node.text.isdecimal())
    return [node for node in numbers if abs(int(node.text) - second) <= NEAR + second // 100]


def _is_a_square(node: Node) -> bool:
    if node.role == "call":
        return node.callee.endswith("pow")
    return node.operator == "**" or (
        node.operator == "*" and len({c.code for c in node.children}) == 1
    )


def _without_the_bound(limit: Node, places: Places) -> Edit:
    loop = next(limit.around("loop"), None)
    condition = loop and loop.part("condition")
    if not (loop and condition and condition.bare is limit.parent):
        return ()
    return replaced(condition.bare, "" if loop.kind == "for_statement" else places.spelling.true)


def stops_after_last_turn(places: Places) -> Iterator[Edit]:
    """A last turn that is never reached keeps the game going."""
    letters = [node.text for node in _letters(places)]
    for store in reversed(places.reading):
        if letters and store is not places.apples and store.node.holds(store.pair.node):
            last = store.pair.within(store.node, NEVER_REACHED, letters[0])
            yield inserted_after(loops_round(store.node)[-1].statement, last)


def time_off_by_one(code: Code, error: int) -> Iterator[Edit]:
    """The answer is `error` too high, wherever it is printed or in one place."""
    printed = [each.values[-1] for each in code.language.prints(code.syntax) if each.values]
    returned = [node.children[0] for node in code.syntax.find("exit") if node.children]
    names = [node for node in returned if re.fullmatch(r"[a-z]\w*([-+]1)?", node.code)]
    # Where a function returns the answer, the slip is as a rule in there.
    for answers in (
        [names, printed] if any(node.role == "call" for node in printed) else [printed, names]
    ):
        edits = [
            shifted(answer, -error) for answer in answers if answer.code not in ("true", "false")
        ]
        yield from [joined(edits), *reversed(edits)]


def left_right_swapped(places: Places) -> Iterator[Edit]:
    yield joined(_with_the_letter(node, OTHER_LETTER[node.text[-2]]) for node in _letters(places))


def never_turns(places: Places) -> Iterator[Edit]:
    """It looks for R in place of D, or keeps a turn's second as text."""
    strings = places.syntax.find("string")
    yield joined(_with_the_letter(node, "D") for node in strings if node.string == "R")
    if form := places.spelling.to_number:
        stored = [store.pair.first for store in reversed(places.reading)]
        targets = (node.children[0] for node in places.syntax.find("assignment"))
        keys = [node.children[-1] for node in targets if node.role == "index" and loops_round(node)]
        for key in [*keys, *stored]:
            if key.role == "name":
                yield replaced(key, form.format(key.text))


def turns_off_by_one(places: Places) -> Iterator[Edit]:
    """A 1 is added to a turn's second, or taken from it, for no reason."""
    letters = _letters(places)
    tests = [b.part("condition") for letter in letters for b in letter.around("if")]
    stores = [store.node for store in places.reading if store is not places.apples]
    for place in filter(None, [*tests, *stores]):
        for node in place.find("binary"):
            if node.operator in "+-" and node.children[-1].text == "1":
                yield replaced(node, node.children[0].text)


def _letters(places: Places) -> list[Node]:
    return [node for node in places.syntax.find("string") if node.string in OTHER_LETTER]


def _with_the_letter(string: Node, letter: str) -> Edit:
    return replaced(string, string.text[:-2] + letter + string.text[-1])


def wall_off_by_one(places: Places, near: int, far: int) -> Iterator[Edit]:
    """The tests against the walls that are out of place become strict, or stop being so."""
    tests = [
        (outer, a, b)
        for outer in places.syntax.find("if", "exit", "loop")
        if (condition := outer if outer.role == "exit" else outer.part("condition"))
        and outer.kind != "for_statement"
        for test in condition.find("binary")
        for a, b in zip(test.children, test.children[1:], strict=False)
    ]
    by_place: dict[Node, Edit] = {}
    for outer, a, b in tests:
        sign = a.syntax.text[a.end : b.start]
        is_near = "number" in (a.role, b.role)
        if sign.strip() in OTHER_ORDER and (near if is_near else far):
            flipped = sign.replace(sign.strip(), OTHER_ORDER[sign.strip()])
            by_place[outer] = by_place.get(outer, ()) + between(a, b, flipped)
    yield from sorted(by_place.values(), key=len, reverse=True)
    yield joined(by_place.values())
