"""The named mistakes, and the ways of making each. src/mistakes/player.rs plays them."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from snake_dummy._puzzle.geometry import Cell


class Bound(NamedTuple):
    """The second at which a solution gives up: (n + `side`) ** `power` + `plus`.

    With a power of 0 it is just `plus`.
    """

    power: int = 0
    side: int = 0
    plus: int = 0
    silent: bool = False  # it then answers nothing, rather than that second
    # If set, only its loop after the last turn is bounded, and it gets this many seconds past that.
    past_last_turn: int | None = None
    from_last_turn: bool = False  # its seconds are counted from there, and not from the start

    def at(self, n: int) -> int:
        return self.plus + (int((n + self.side) ** self.power) if self.power else 0)

    def __str__(self) -> str:
        if not self.power:
            return str(self.plus)
        product = " * ".join([f"(n + {self.side})" if self.side else "n"] * self.power)
        if not self.plus:
            return product
        return f"{product} {'+' if self.plus > 0 else '-'} {abs(self.plus)}"


class Quirks(NamedTuple):
    """How a solution plays. The defaults are the rules."""

    transposes_apples: bool = False
    apple_shift: Cell = (0, 0)
    turns: bool = True
    adds_up_seconds: bool = False
    turn_delay: int = 0
    # An early turn is one that falls due before the first move.
    loses_early_turn: bool = False
    waits_for_early_turn: bool = False  # for ever, so that no later turn is made either
    swaps_left_and_right: bool = False
    walls: tuple[int, int] = (0, 0)  # how far out the near and the far ones stand
    grows: bool = True
    collides: bool = True
    removes_apples: bool = True
    apple_hides_body: bool = False  # a cell that holds an apple is never taken for body
    tail_wipes_apple: bool = False  # one grid holds both, and the tail clears its cell
    tail_leaves: bool = True
    tail_moves_first: bool = False
    tail_moves_first_when_eating: bool = False
    marks_start: bool = True
    marks_eaten_cell: bool = True
    counts_marks: bool = False  # a cell entered twice stays body until the tail has left it twice
    stops_after_last_turn: int | None = None  # this many seconds after
    answer_error: int = 0
    gives_up: Bound | None = None
    # How it plays once the turns have run out, if it has a second copy of its loop for that.
    after_last_turn: "Quirks | None" = None


RULES = Quirks()


@cache
def _changes(quirks: Quirks) -> dict[str, Any]:
    fields = zip(Quirks._fields, quirks, RULES, strict=True)
    return {name: value for name, value, rule in fields if value != rule}


def together(ways: Iterable[Quirks]) -> Quirks:
    always: dict[str, Any] = {}
    later: dict[str, Any] = {}
    for way in ways:
        if way.after_last_turn:
            later |= _changes(way.after_last_turn)
        else:
            always |= _changes(way)
    return Quirks(**always, after_last_turn=Quirks(**always | later) if later else None)


_HIDES = Quirks(removes_apples=False, apple_hides_body=True)
_ALWAYS_FIRST = Quirks(tail_moves_first=True, tail_moves_first_when_eating=True)
_UP_LEFT = Quirks(apple_shift=(-1, -1))

# The keys of `wrong_answers`, each of which keeps its meaning for good. docs/mistakes.md has them.
WAYS = {
    "apple-not-removed": Quirks(removes_apples=False),
    "apple-not-removed/hides-body": _HIDES,
    "apple-not-removed/hides-body-in-a-list": _HIDES._replace(counts_marks=True),
    "apple-not-removed/until-the-tail-passes": _HIDES._replace(tail_wipes_apple=True),
    "tail-moves-first": Quirks(tail_moves_first=True),
    "tail-moves-first/always": _ALWAYS_FIRST,
    "tail-moves-first/always-in-a-list": _ALWAYS_FIRST._replace(counts_marks=True),
    "tail-never-leaves": Quirks(tail_leaves=False),
    "start-cell-not-body": Quirks(marks_start=False),
    "start-cell-not-body/in-a-list": Quirks(marks_start=False, counts_marks=True),
    "apple-cell-not-body": Quirks(marks_eaten_cell=False),
    # No answer tells these two apart, so neither may be taken for how its snake looks.
    "never-grows": Quirks(grows=False),
    "never-grows/no-collision": Quirks(collides=False),
    "row-col-swapped": Quirks(transposes_apples=True),
    "apples-off-by-one": Quirks(apple_shift=(1, 1)),
    "apples-off-by-one/up-left": _UP_LEFT,
    "apples-off-by-one/down": Quirks(apple_shift=(1, 0)),
    "apples-off-by-one/right": Quirks(apple_shift=(0, 1)),
    "apples-off-by-one/up": Quirks(apple_shift=(-1, 0)),
    "apples-off-by-one/left": Quirks(apple_shift=(0, -1)),
    # An apple that lands on the start cell is lost under the snake, or covers it.
    "apples-off-by-one/lost-under-the-start": _UP_LEFT._replace(tail_wipes_apple=True),
    "apples-off-by-one/covers-the-start": _UP_LEFT._replace(
        tail_wipes_apple=True, apple_hides_body=True
    ),
    "left-right-swapped": Quirks(swaps_left_and_right=True),
    "turns-off-by-one": Quirks(turn_delay=-1),
    "turns-off-by-one/late": Quirks(turn_delay=1),
    "turns-off-by-one/first-lost": Quirks(turn_delay=-1, loses_early_turn=True),
    "turns-off-by-one/all-lost": Quirks(turn_delay=-1, waits_for_early_turn=True),
    "relative-times": Quirks(adds_up_seconds=True),
    "never-turns": Quirks(turns=False),
    "stops-after-last-turn": Quirks(stops_after_last_turn=0),
    "stops-after-last-turn/a-second-later": Quirks(stops_after_last_turn=1),
    "time-off-by-one": Quirks(answer_error=-1),
    "time-off-by-one/high": Quirks(answer_error=1),
    # With the near walls a cell in, every answer is 1, and that is `same-answer`.
    "wall-off-by-one": Quirks(walls=(0, -1)),
    "wall-off-by-one/far-out": Quirks(walls=(0, 1)),
    "wall-off-by-one/near-out": Quirks(walls=(1, 0)),
    "wall-off-by-one/near-out-far-in": Quirks(walls=(1, -1)),
    "wall-off-by-one/both-out": Quirks(walls=(1, 1)),
}


def name_of(key: str) -> str:
    return key.partition("/")[0]


NAMES = list(dict.fromkeys(map(name_of, WAYS)))
MISTAKES = {name: [WAYS[key] for key in WAYS if name_of(key) == name] for name in NAMES}

# What a second copy of the loop can get wrong so that it shows. The snake then only runs straight
# on, so it comes back to no cell of that run, and meets no eaten apple there.
_SEEN_IN_ONE_RUN = {"transposes_apples", "apple_shift", "walls", "grows", "collides", "tail_leaves"}
_SEEN_IN_ONE_RUN |= {"tail_moves_first", "tail_moves_first_when_eating", "answer_error"}


def only_after_last_turn(ways: Iterable[Quirks]) -> list[Quirks]:
    """Each of the ways that makes sense so, as a slip in just the second copy of the loop."""
    return [Quirks(after_last_turn=way) for way in ways if _changes(way).keys() <= _SEEN_IN_ONE_RUN]


def is_only_after_last_turn(way: Quirks) -> bool:
    return bool(way.after_last_turn or (way.gives_up and way.gives_up.past_last_turn is not None))
