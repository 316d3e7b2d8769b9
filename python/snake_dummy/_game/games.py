"""`Games`: many games that step together. The arguments are checked here, and Rust plays."""

from __future__ import annotations

import copy
import operator
from collections.abc import Iterator
from itertools import islice
from typing import Any, Self, SupportsIndex, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snake_dummy._batch.sources.opening import Cases, each_case
from snake_dummy._native import Game, Stepper
from snake_dummy._stored.games import games_from, games_state

PREVIEW_BOARDS = 4
SURELY_FITS = 1 << 28  # bytes, below which the free memory is not looked up


class Games:
    """Many games that step together, with arrays in and out. It takes all that `evaluate` takes.

    Each game does what its own `Game.step` would, listed turns included. But where that refuses a
    turn (at time 0, or just after a listed turn), here the turn is not made and the snake goes on.
    A game that is over stays as it is. An array that was given out never changes.

    >>> games = Games([(3, [(1, 2)], []), (2, [], [])])
    >>> games.step().tolist(), games.step([1, 0]).tolist()
    ([True, True], [True, False])
    >>> games.row.tolist(), games.length.tolist()
    ([2, 1], [2, 1])
    """

    __module__ = "snake_dummy"

    def __init__(self, cases: Cases) -> None:
        self._stepper = Stepper(list(each_case(cases)))

    def step(self, turns: ArrayLike | None = None) -> NDArray[np.bool_]:
        """Play one second of each game, and return which are still alive.

        `turns` has an integer for each game: 1 turns right, -1 left, and 0 goes straight on. Any
        other value or length raises, and then no game has moved.
        """
        given = np.zeros(len(self), np.int8) if turns is None else _array("turns", turns)
        if given.shape != (len(self),):
            raise ValueError(
                f"turns: expected one for each of {len(self)} games, not the shape {given.shape}"
            )
        if given.dtype.kind not in "iu" and given.size:
            raise TypeError(f"turns: expected the integers 1, -1 and 0, not {given.dtype} values")
        narrow = np.ascontiguousarray(given, np.int8)
        alive = self._stepper.step(narrow) if narrow is given or (narrow == given).all() else None
        if alive is None:
            at = next(at for at, turn in enumerate(given.tolist()) if turn not in (-1, 0, 1))
            raise ValueError(
                f"turns[{at}]: {given[at]} is not 1 (right), -1 (left) or 0 (straight on)"
            )
        return alive

    def safe_turns(self) -> NDArray[np.bool_]:
        """Return a (B, 3) array that says which turns each game can make now and survive.

        The columns are straight on, right and left, so a turn of 0, 1 or -1 indexes its own.
        """
        return self._stepper.safe_turns().reshape(-1, 3)

    def reset(self, which: ArrayLike | None = None, *, cases: Cases | None = None) -> None:
        """Put games back to second 0: all of them, or those in a mask or a list of positions.

        `cases` gives them new boards, of any size: one case for each game that is reset, in order.
        A later reset returns to the new board. A wrong count or a bad case raises, and then no game
        has changed. So does a 0 or a 1 for each of three or more games: a mask must be of bools.
        """
        positions = self._positions(which)
        if cases is None:
            self._stepper.reset(positions)
            return
        if type(cases) is list and self._stepper.reset_to(positions, cases):
            return  # they were Case objects already
        # One too many is enough to refuse, and so an endless iterator is refused too.
        boards = list(islice(each_case(cases), len(positions) + 1))
        if not self._stepper.reset_to(positions, boards):
            given = len(cases) if isinstance(cases, list | tuple) else len(boards)
            more = " or more" if given == len(boards) > len(positions) else ""
            raise ValueError(
                f"cases: expected one for each of the {len(positions)} games that are reset, "
                f"not {given}{more}"
            )

    def _positions(self, which: ArrayLike | None) -> NDArray[np.int64]:
        if which is None:
            return np.arange(len(self), dtype=np.int64)
        given = _array("which", which)
        if given.dtype.kind == "b":
            if given.shape != (len(self),):
                raise ValueError(f"which: a mask needs a value for each of the {len(self)} games")
            return given.nonzero()[0].astype(np.int64, copy=False)
        if not given.size:
            return np.zeros(0, np.int64)
        if given.dtype.kind not in "iu":
            raise TypeError(f"which: expected a mask or positions, not {given.dtype} values")
        lowest = given.min()
        highest = given.max()
        self._position(lowest)
        self._position(highest)
        if given.shape == (len(self),) and len(self) >= 3 and 0 <= lowest <= highest <= 1:
            raise ValueError(
                "which: a 0 or a 1 for each game could be a mask or positions. For a mask, use "
                "np.asarray(which, bool); for positions, give each only once"
            )
        return given.astype(np.int64).ravel() % len(self)

    def to_numpy(self) -> NDArray[np.uint8]:
        """Return the boards as a (B, n, n) uint8 array: 0 empty, 1 apple, 2 body, 3 head.

        n is the largest side, and 4 fills what lies beyond a smaller board. An array too large for
        the free memory raises MemoryError.
        """
        side = self._stepper.side()
        if (size := len(self) * side**2) > SURELY_FITS:
            import psutil

            if size > psutil.virtual_memory().available:
                raise MemoryError(
                    f"{len(self):,} boards of side {side:,} would need {size >> 20:,} MB, "
                    "which is more than is free: use row, col and safe_turns(), or fewer games"
                )
        boards = np.empty((len(self), side, side), np.uint8)
        self._stepper.draw(boards)
        return boards

    @property
    def time(self) -> NDArray[np.int64]:
        """The seconds played. After a crash, the crash's second."""
        return self._stepper.numbers("time")

    @property
    def row(self) -> NDArray[np.int64]:
        """The head's row, from 1. After a crash, where it was before the fatal move."""
        return self._stepper.numbers("row")

    @property
    def col(self) -> NDArray[np.int64]:
        """The head's column, from 1."""
        return self._stepper.numbers("col")

    @property
    def length(self) -> NDArray[np.int64]:
        """The snake's length in cells."""
        return self._stepper.numbers("length")

    @property
    def apples_left(self) -> NDArray[np.int64]:
        """How many apples are not yet eaten."""
        return self._stepper.numbers("apples_left")

    @property
    def heading(self) -> NDArray[np.int64]:
        """Where the next step goes: 0 right, 1 down, 2 left, 3 up."""
        return self._stepper.numbers("heading")

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether the snake has crashed."""
        return self._stepper.over()

    def __len__(self) -> int:
        return len(self._stepper)

    def __getitem__(self, position: SupportsIndex) -> Game:
        """A copy of one game, to draw, replay or make a case of."""
        if not hasattr(position, "__index__") or np.ndim(cast(Any, position)):
            raise TypeError(
                "games[i] takes one position. For several games, use [games[i] for i in range(3)], "
                "or index an array, as in games.time[:3] or games.to_numpy()[:3]"
            )
        return self._stepper.game(self._position(position))

    def __iter__(self) -> Iterator[Game]:
        return map(self._stepper.game, range(len(self)))

    def _position(self, position: SupportsIndex) -> int:
        if not -len(self) <= (index := operator.index(position)) < len(self):
            raise IndexError(f"there is no game {index} among {len(self)}")
        return index % len(self)

    def _summary(self) -> str:
        over = int(self.over.sum())
        summary = f"{len(self):,} games: {len(self) - over:,} alive, {over:,} over"
        for name, values in [("seconds", self.time), ("lengths", self.length)] if self else []:
            summary += f"; {name} {values.min():,} to {values.max():,}"
        return summary

    def __repr__(self) -> str:
        return f"<Games of {self._summary()}>"

    def _repr_html_(self) -> str:
        shown = range(min(len(self), PREVIEW_BOARDS))
        boards = "".join(
            f'<div style="display:inline-block;width:420px;max-width:100%;margin-right:8px">'
            f"<code>games[{at}]</code><br>{self[at]._repr_html_()}</div>"
            for at in shown
        )
        more = f"<p>and {len(self) - len(shown):,} more</p>" if len(self) > len(shown) else ""
        return f"<div><p><b>{self._summary()}</b></p>{boards}{more}</div>"

    def _attributes(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a subclass or a user has added: in the instance's dict, and in slots."""
        state: Any = object.__getstate__(self)
        in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
        return {name: value for name, value in in_dict.items() if name != "_stepper"}, in_slots

    def _set_attributes(self, in_dict: dict[str, Any], in_slots: dict[str, Any]) -> None:
        vars(self).update(in_dict)
        for name, value in in_slots.items():
            setattr(self, name, value)

    def _bare_copy(self) -> Self:
        games = object.__new__(type(self))
        games._stepper = self._stepper.copy()
        return games

    def __copy__(self) -> Self:
        games = self._bare_copy()
        games._set_attributes(*self._attributes())
        return games

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        games = memo[id(self)] = self._bare_copy()
        games._set_attributes(*copy.deepcopy(self._attributes(), memo))
        return games

    def __getstate__(self) -> dict[str, Any]:
        return games_state(list(Games.__iter__(self)), self._attributes())

    def __setstate__(self, state: dict[str, Any]) -> None:
        games, attributes = games_from(state)
        self._stepper = Stepper.from_games(games)
        self._set_attributes(*attributes)


def _array(name: str, values: ArrayLike) -> NDArray[Any]:
    """It refuses what NumPy would quietly make numbers of."""
    array = np.asarray(values)
    if (
        isinstance(values, list | tuple)
        and array.dtype.kind != "b"
        and not {bool, np.bool_}.isdisjoint(map(type, values))
    ):
        raise TypeError(f"{name}: True and False cannot stand among numbers")
    if array is not values and np.ma.is_masked(values):
        raise ValueError(f"{name}: some of its values are masked")
    return array
