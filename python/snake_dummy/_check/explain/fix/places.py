"""Where a solution does what: reads the apples, looks for one, marks its body, starts its game.

These are guesses from the shape of the code, the likeliest first. A wrong one only costs a build,
since no edit counts until it has been run.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from snake_dummy._check.languages.language import Code
from snake_dummy._check.languages.syntax import Node

READS = re.compile(r"input|read[lL]ine|scanf|cin|next(?:Int|Token|Line)|split")
ADDS = re.compile(r"(?:append|add|push|offer|insert|emplace|unshift|put|enqueue)\w*")
APPLE = re.compile(r"(?i)app?le|food|fruit|사과")
NOTHING = re.compile(r"""0|[fF]alse|None|null|(["'])[0. ]?\1|(?i:[\w.]*(?:empty|blank)\w*)""")


class Pair(NamedTuple):
    """Two values that are written as a cell: as a grid's indices, a tuple or two arguments."""

    node: Node
    first: Node
    second: Node

    @property
    def grid(self) -> str:
        """The name that they index, if they do."""
        if self.node.role != "index":
            return ""
        outer = self.node.children[0]
        return (outer.children[0] if outer.holds(self.first) else outer).code

    @property
    def is_constant(self) -> bool:
        return self.first.role == self.second.role == "number"

    def within(self, node: Node, first: str, second: str) -> str:
        """The text of a node that holds the pair, with other values for it."""
        text, a, b = node.syntax.text, self.first, self.second
        written = (
            text[node.start : a.start]
            + first
            + text[a.end : b.start]
            + second
            + text[b.end : node.end]
        )
        # A number needs no place of its own in a string.
        return re.sub(r"\$?\{(\d)\}", r"\1", written) if self.node.role == "string" else written


class Store(NamedTuple):
    """An assignment to a grid's cell, or a call that adds a cell to a collection."""

    node: Node
    pair: Pair  # which lies elsewhere, if the cell was given a name first
    collection: str

    @property
    def value(self) -> str:
        return self.node.value.text if self.node.value else ""


class Lookup(NamedTuple):
    """A place where the code asks what is on a cell."""

    node: Node
    collection: str
    removals: tuple[str, ...] = ()  # statements that take the cell out, if it is no grid


def pair_of(node: Node) -> Pair | None:
    parts: list[Node] = []
    if node.role == "index":
        outer, *parts = node.children
        parts = [outer.children[-1], *parts] if outer.role == "index" else parts
        parts = parts[0].children if len(parts) == 1 and parts[0].role == "sequence" else parts
    elif node.role == "sequence" and len(node.children) <= 3:  # a third may be a direction
        parts = node.children[:2]
    elif node.role == "call":
        parts = node.arguments
    elif node.role == "string":
        parts = [child for child in node.children if child.role == "group"]
    return Pair(node, parts[0].bare, parts[1].bare) if len(parts) == 2 else None


def function_of(node: Node) -> Node | None:
    return next(node.around("function"), None)


def loops_round(node: Node) -> list[Node]:
    """Gives the loops that it lies in, within its function, from the innermost."""
    function = function_of(node)
    return [loop for loop in node.around("loop") if not function or function.holds(loop)]


def calls_of(function: Node) -> list[Node]:
    """Gives the calls of a function, other than its own."""
    name = function.name
    calls = function.syntax.calls(rf"(?s)(?:.*\W)?{re.escape(name.text)}") if name else []
    return [call for call in calls if not function.holds(call)]


def condition_round(node: Node) -> Node | None:
    """Gives the `if` in whose condition the node lies."""
    branch = next(node.around("if"), None)
    condition = branch and branch.part("condition")
    return branch if condition and condition.holds(node) else None


def leaves(block: Node | None) -> bool:
    """Whether it breaks, returns or ends the program."""
    calls = block.find("call") if block else []
    return bool(block and block.find("exit")) or any(
        c.callee.endswith(("exit", "quit")) for c in calls
    )


class Places:
    def __init__(self, code: Code) -> None:
        self.syntax = code.syntax
        self.spelling = code.language.spelling

    @cached_property
    def pairs(self) -> list[Pair]:
        return [pair for node in self.syntax.nodes if (pair := pair_of(node))]

    @cached_property
    def stores(self) -> list[Store]:
        found = (self._store(node) for node in self.syntax.find("assignment", "call"))
        return [store for store in found if store and not _fills_the_board(store)]

    def _store(self, node: Node) -> Store | None:
        if node.role == "assignment":
            pair = pair_of(node.children[0])
            return Store(node, pair, pair.grid) if pair and pair.grid and node.value else None
        collection, _, method = node.callee.replace("->", ".").rpartition(".")
        if not (ADDS.fullmatch(method) and node.arguments):
            return None
        item = node.arguments[-1]
        for written in [item, *self.values_of(item.text)] if item.role == "name" else [item]:
            if pair := next(filter(None, map(pair_of, written.find())), None):
                return Store(node, pair, collection)
        return Store(node, pair, collection) if (pair := pair_of(node)) else None

    def values_of(self, name: str) -> list[Node]:
        """Gives what is assigned to a name, anywhere."""
        given = (node for node in self.syntax.find("assignment") if node.children[0].code == name)
        return [node.value for node in given if node.value]

    @cached_property
    def reading(self) -> list[Store]:
        """The stores of the apples and then of the turns: in loops that play no game."""

        def only_stores(loop: Node) -> bool:
            return not loop.find("exit") and len(loop.find("if", "loop")) <= 1 + 2 * reads(loop)

        def reads(loop: Node) -> bool:
            return any(READS.fullmatch(name.text) for name in loop.find("name"))

        loops = {store: loops[0] for store in self.stores if (loops := loops_round(store.node))}
        found = [s for s, loop in loops.items() if only_stores(loop) and not s.pair.is_constant]
        return sorted(found, key=lambda s: not (reads(loops[s]) or APPLE.search(s.node.text)))

    @cached_property
    def apples(self) -> Store | None:
        """Where the apples are stored. A grid comes before a list that only fills it."""
        grids = [s for s in self.reading if s.pair.grid and not NOTHING.fullmatch(s.value)]
        return next(iter(grids or self.reading), None)

    @cached_property
    def marks(self) -> list[Store]:
        """The stores by which the game makes a cell body, those on a grid first."""
        played = (s for s in self.stores if s not in self.reading and not s.pair.is_constant)
        marks = [s for s in played if not NOTHING.fullmatch(s.value) or not s.pair.grid]
        return sorted(marks, key=lambda store: (not store.pair.grid, not self._is_tested(store)))

    def _is_tested(self, store: Store) -> bool:
        """Whether the game can end on what is stored there."""
        asked = (each.node for each in self.lookups if each.collection == store.collection)
        return any(leaves(branch) for node in asked if (branch := condition_round(node)))

    @cached_property
    def lookups(self) -> list[Lookup]:
        assigned = {store.pair.node for store in self.stores}
        grids = (p for p in self.pairs if p.grid and not (p.node in assigned or p.is_constant))
        return [*(Lookup(pair.node, pair.grid) for pair in grids), *self._lookups_in_collections()]

    def _lookups_in_collections(self) -> Iterator[Lookup]:
        for node in self.syntax.find("binary", "call"):
            if node.role == "binary":
                how, collection, item = node.operator, node.children[-1].text, node.children[0]
            elif node.arguments:
                collection, _, how = node.callee.rpartition(".")
                # A function is given the start of the collection, and its end.
                start = node.arguments[0].callee.rpartition(".")[0]
                how = how if collection else f"{how.rpartition(':')[2]}()"
                collection, item = collection or start, node.arguments[-1]
            else:
                continue
            if forms := self.spelling.removals.get(how):
                removals = (form.format(all=collection, item=item.text) for form in forms)
                yield Lookup(node, "".join(collection.split()), tuple(removals))

    @cached_property
    def apple_lookups(self) -> list[Lookup]:
        def ends_the_game(lookup: Lookup) -> bool:
            branch = condition_round(lookup.node)
            return bool(branch and leaves(branch.part("consequence")))

        def unlikelihood(lookup: Lookup) -> tuple[bool, bool, bool]:
            is_stored = self.apples is not None and self.apples.collection == lookup.collection
            is_named = bool(APPLE.search(lookup.collection))
            return (
                not (is_stored or is_named),
                ends_the_game(lookup),
                not condition_round(lookup.node),
            )

        # A grid that is read anywhere but in a test is, as a rule, a table of directions.
        asked = (
            each for each in self.lookups if condition_round(each.node) or not unlikelihood(each)[0]
        )
        return sorted(asked, key=unlikelihood)

    def finds_an_apple(self, lookup: Lookup) -> bool:
        """Whether the condition that it lies in is true of an apple, rather than of none."""
        finds = lookup.node.operator != "not in"
        stored = self.apples.value if self.apples and not lookup.removals else ""
        for outer in lookup.node.around():
            if outer is lookup.node.statement or outer.role == "if":
                break
            if outer.role == "not":
                finds = not finds
            elif outer.role == "binary" and outer.operator in ("==", "===", "!=", "!=="):
                other = next(side for side in outer.children if not side.holds(lookup.node)).code
                means_none = NOTHING.fullmatch(other) or other == "-1" or other.endswith("end()")
                is_the_apple = other == stored or not (
                    means_none or (stored.isdecimal() and other.isdecimal())
                )
                finds = finds == (is_the_apple == (outer.operator in ("==", "===")))
        return finds

    def apple_arm(self, lookup: Lookup) -> Node | None:
        """Gives what runs when that lookup finds an apple, if the code has such an arm."""
        if not (branch := condition_round(lookup.node)):
            return None
        arm = branch.part("consequence" if self.finds_an_apple(lookup) else "alternative")
        arm = arm.children[-1] if arm and arm.role == "else" else arm
        return arm if arm and arm.role != "if" else None

    @cached_property
    def origins(self) -> tuple[str, str]:
        """The number of the first row, and then the other that it could be."""
        reading = self.apples and loops_round(self.apples.node)[0].code
        if reading:
            return (
                ("0", "1")
                if re.search(r"-=?1(?!\d)|--[a-z]|[a-z]--[;,\]]", reading)
                else ("1", "0")
            )
        starts = (
            p.first.text for p in self.pairs if p.is_constant and p.first.text == p.second.text
        )
        return ("0", "1") if next(starts, "") == "0" else ("1", "0")


def _fills_the_board(store: Store) -> bool:
    """Whether an index is a loop's counter, as where a grid is cleared or given its walls."""
    counters = set()
    for loop in loops_round(store.node):
        counted = loop.part("update", "increment", "left")
        if counted and counted.role != "sequence":
            counters |= {name.text for name in counted.find("name")}
    return bool(store.pair.grid) and bool(
        {store.pair.first.text, store.pair.second.text} & counters
    )
