"""The built-in tricky cases: each of the game's situations, and each of the contest's extremes.

An apple changes the answer only through a bite or a near miss, so most of these end in one.
"""

from collections.abc import Iterable

from snake_dummy._native import Case
from snake_dummy._puzzle.geometry import STEPS, Cell

ARROWS = dict(zip(">v<^", STEPS.values(), strict=True))


def walk(
    n: int,
    route: str,
    eats: Iterable[int] = (),
    others: Iterable[Cell] = (),
    unused: Iterable[int] = (),
) -> Case:
    """The game that follows `route`, such as ">3 v2 <1", and then keeps straight on.

    It finds an apple at each second of `eats`. `others` are more apples, and `unused` the seconds
    of turns that come too late.
    """
    path = [(1, 1)]
    turns = []
    heading = 0
    for run in route.split():
        wanted = list(ARROWS).index(run[0])
        if wanted != heading:
            turns.append((len(path) - 1, "D" if wanted == (heading + 1) % 4 else "L"))
        heading = wanted
        (down, right) = ARROWS[run[0]]
        for _ in range(int(run[1:])):
            path.append((path[-1][0] + down, path[-1][1] + right))
    # Not in the order in which they are eaten, which some solutions rely on.
    apples = [*others, *(path[second] for second in eats)]
    return Case(n, apples[1::2] + apples[::2], turns + [(second, "L") for second in unused])


def _upto(last: int, first: int = 1) -> range:
    return range(first, last + 1)


_EDGE = ">99 v99 <99 ^99 "
_ROWS_OF_TEN = ">9 v1 <9 v1 " * 4 + ">9 v1 <9 "

# With the samples, the first twelve catch every variant of every named mistake.
TRICKY = {
    "smallest board, top wall": walk(2, ">1 ^1"),
    "smallest board, bottom wall": walk(2, ">1 v1"),
    "smallest board, left wall": walk(2, ">1 v1 <1"),
    "smallest board, right wall, turn at the crash": walk(2, ">1", unused=[2]),
    "turns left unused": walk(4, ">2 v1", unused=[7, 8, 20]),
    "long way after the last turn": walk(9, ">2 v1 >1"),
    "apple before the wall": walk(3, ">2 v2", [2, 4]),
    "tail on the start cell": walk(2, ">1 v1 <1 ^1", _upto(3)),
    "tail on the start cell, wide loop": walk(3, ">2 v1 <2 ^1", _upto(5)),
    "bites the middle": walk(5, ">3 v1 <1 ^1", _upto(5)),
    "crosses eaten apples": walk(2, ">1 v1 <1 ^1 >1 v1 <1", [1, 2]),
    "tail on the start cell, tall loop": walk(4, ">1 v2 <1 ^1", _upto(5)),
    "back to the start cell, just left": walk(2, ">1 v1 <1 ^1 >1", [1, 2]),
    "back to the start cell, one long": walk(3, ">2 v2 <2 ^2 >1 v1"),
    "bite on the start cell, second lap": walk(4, ">2 v2 <2 ^2 >1 v1 <1 ^1", [1, 2, 3]),
    "enters the tail's cell": walk(4, ">2 v1 <1 ^1", [2, 3, 4]),
    "enters the tail's cell, turning left": walk(5, ">1 v2 >1 ^1 <1", [1, 3, 5]),
    "just misses the tail's cell": walk(4, ">2 v1 <1 ^1", [1, 4]),
    "bites a corner, head on": walk(6, ">1 v1 >1 v1 >2 ^1 <1", _upto(8)),
    "grows at the last moment, and bites": walk(6, ">3 v2 <1 ^2", [1, 2, 4, 6, 7]),
    "grows at the last moment, and misses": walk(6, ">3 v2 <1 ^2", [1, 2, 4, 7]),
    "eats on every turn": walk(5, ">1 v2 >2 v1 <1 ^1", [1, 3, 5, 6, 7]),
    "crosses eaten apples, then just misses": walk(4, ">3 v1 <1 ^1 >1 v1 <1 ^1 <1", [2, 3]),
    "one apple, lap after lap": walk(3, ">1 v1 <1 ^1 " * 6 + ">1 v1", [2]),
    "chases its tail": walk(3, ">2 v2 <2 ^2 " * 3 + ">1 v1", _upto(6)),
    "apples beside the path": walk(
        5, ">2 v1 <1 ^1", [1], [(2, 1), (3, 1), (3, 2), (3, 3), (2, 4), (3, 4)]
    ),
    "bite in the far corner": walk(4, ">3 v3 <1 ^1 >1", [6, 7, 8]),
    "a turn every second": walk(8, ">1 v1 " * 7),
    "fills the board, and bites": walk(3, ">2 v2 <2 ^1 >1", _upto(8)),
    "fills the board, and leaves": walk(10, _ROWS_OF_TEN, _upto(99)),
    "fills the board, and turns into itself": walk(10, _ROWS_OF_TEN + "^1", _upto(99)),
    "a hundred right turns": walk(5, ">2 v2 <2 ^2 " * 25 + ">1", [1, 3, 5]),
    "many left turns": walk(6, ">1 v3 " + ">2 ^2 <2 v2 " * 24 + ">2 ^1 <1", [1, 5, 7]),
    "largest board, right wall, turn at 10,000": walk(100, ">1", unused=[10_000]),
    "largest board, top wall": walk(100, ">99 ^1"),
    "largest board, bottom wall": walk(100, ">99 v1"),
    "largest board, left wall": walk(100, ">99 v99 <1"),
    "largest board, right wall in the last row": walk(100, ">1 v99 >1"),
    "turn at 10,000 after others": walk(20, ">5 v12 >3 ^2", [2, 9], unused=[9_999, 10_000]),
    "a hundred turns, none made": walk(7, ">3", [3], unused=_upto(10_000, 9_901)),
    "bite by the apple in the far corner": walk(100, ">99 v99 <1 ^1 >1", [99, 198, 199]),
    "bite by the apple in the bottom left corner": walk(
        100, ">99 v99 <99 ^1 >1 v1", [296, 297, 298]
    ),
    "near miss in the far corner": walk(100, ">99 v99 <1 ^1 >1", [197, 198], [(99, 98), (98, 99)]),
    "100 long, bites its tail": walk(100, ">30 v25 <25 ^25", _upto(104, 6), [(100, 100)]),
    "100 long, bites its tail on the start cell": walk(60, ">49 v1 <49 ^1", _upto(99)),
    "101 long, just misses its tail": walk(100, ">30 v26 <25 ^26 <1", _upto(105, 6)),
    "101 long, bites": walk(100, ">30 v25 <25 ^25", _upto(104, 5)),
    "longest game": walk(100, _EDGE * 25 + ">1"),
    "longest game, 101 long": walk(100, _EDGE * 25 + ">1", range(3, 301, 3)),
    "latest bite": walk(100, _EDGE * 24 + ">99 v99 <49 ^1 >49", [*_upto(98), 9_752]),
}
