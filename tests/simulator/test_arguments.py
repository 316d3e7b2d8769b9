import re
from collections import defaultdict, deque, namedtuple
from decimal import Decimal
from types import MappingProxyType

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snake_dummy import Case, CaseError, Game, simulate

APPLES, TURNS = [(3, 4), (2, 5)], [(3, "D"), (15, "L")]
CLEAN = Case(6, APPLES, TURNS)
Pair = namedtuple("Pair", "first second")


@pytest.mark.parametrize("n", [6.0, "6", " 6\n", np.uint8(6), np.float32(6), np.array(6)])
def test_forms_of_a_number(n):
    assert Case(n, APPLES, TURNS) == CLEAN


@pytest.mark.parametrize(
    "apples",
    [
        tuple(APPLES),
        set(APPLES),
        iter(APPLES),
        [[3, 4], [2, 5]],
        [(3, 4), "2 5"],
        ["3,4", " 2\t5 "],
        [Pair(3, 4), deque([2.0, "5"])],
        [map(int, "34"), map(int, "25")],
        [{"col": 4, "row": 3}, MappingProxyType({"row": 2, "col": 5})],
        np.array(APPLES),
        np.array(APPLES, ">i8"),
        np.array(APPLES, np.float64),
        np.array([[3, 2], [4, 5]]).T,
        np.array(APPLES, [("row", "i4"), ("col", "i4")]),
        APPLES * 3,
    ],
)
def test_forms_of_apples(apples):
    assert Case(6, apples, TURNS).apples in (tuple(APPLES), tuple(APPLES[::-1]))


@pytest.mark.parametrize(
    "turns",
    [
        dict(TURNS),
        {"3": "d", "15": "l"},
        TURNS[::-1],
        ["3 D", "15 l"],
        [[3, "d".upper()], (15.0, "L\n")],
        [{"time": 3, "turn": "D"}, {"time": "15", "turn": "L"}],
        np.array(TURNS),
        zip([3, 15], "DL", strict=True),
    ],
)
def test_forms_of_turns(turns):
    assert Case(6, APPLES, turns) == CLEAN


@pytest.mark.parametrize("make", [simulate, Case, Game])
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((0,), CaseError, "n: 0 is not a board size"),
        ((10**9 + 1,), CaseError, "n runs from 1 to 10^9"),
        ((10**5000,), CaseError, "n: 10^38 or more is not a board size"),
        ((2.5,), CaseError, "n: 2.5 is not a whole number"),
        ((float("inf"),), CaseError, "n: inf is not a whole number"),
        (("six",), CaseError, "n: 'six' is not a whole number"),
        ((True,), TypeError, "n: expected a whole number, not True (bool)"),
        ((np.True_,), TypeError, "n: expected a whole number"),
        ((Decimal(6),), TypeError, "n: expected a whole number"),
        ((6, None), TypeError, "apples: expected a list"),
        ((6, "3 4"), TypeError, "apples: expected a list"),
        ((6, (3, 4)), TypeError, "apples[0]: expected a (row, col) pair, not 3"),
        ((6, [{3, 4}]), TypeError, "apples[0]: expected a (row, col) pair, in order"),
        ((6, [b"\3\4"]), TypeError, "apples[0]: expected a (row, col) pair"),
        ((6, [(2, True)]), TypeError, "apples[0]: expected a whole number, not True"),
        ((6, [(2, 2), (2, 3, 4)]), CaseError, "apples[1]: (2, 3, 4) is not a (row, col) pair"),
        ((6, ["34"]), CaseError, "apples[0]: '34' is not a (row, col) pair"),
        ((6, [defaultdict(lambda: 2, row=2)]), CaseError, 'has no "col"'),
        (
            (6, [*APPLES, (0, 3)]),
            CaseError,
            "apples[2]: (0, 3) is off the board: rows and columns run from 1 to 6 (cells count",
        ),
        ((6, np.array([[2, 2], [7, 1]])), CaseError, "apples[1]: (7, 1) is off the board"),
        ((6, [(2**32 + 2, 2)]), CaseError, "(4294967298, 2) is off the board"),
        ((6, [(2, -(2**64))]), CaseError, "(2, -18446744073709551616) is off the board"),
        ((6, [(1, 1)]), CaseError, "the snake starts there"),
        ((6, [], [(0, "D")]), CaseError, "turns[0]: no turn can be made at second 0"),
        ((6, [], [(10**18 + 1, "D")]), CaseError, "seconds run from 1 to 10^18"),
        ((6, [], [(3, "R")]), CaseError, 'turns[0]: "R" is not a turn: right is D'),
        ((6, [], [(3, "left")]), CaseError, "use L for left or D for right"),
        ((6, [], [(3, "\ud800")]), CaseError, "is not a turn"),
        ((6, [], [(3, 1)]), TypeError, "turns[0]: expected the letter"),
        ((6, [], ["3 D", "3 D"]), CaseError, "turns[1]: second 3 already has a turn"),
        ((6, [], ["3 D", "9 L", "3 L"]), CaseError, "turns[2]: second 3 already has a turn"),
    ],
)
def test_refusals(make, arguments, error, message):
    with pytest.raises(error, match=re.escape(message)):
        make(*arguments)


def test_an_error_in_the_callers_generator_passes_through():
    with pytest.raises(ZeroDivisionError):
        simulate(6, ((2, 2 // divisor) for divisor in (1, 0)))


@pytest.mark.parametrize("method", ["__index__", "__repr__", "__getattribute__"])
def test_ctrl_c_inside_an_argument_is_not_lost(method):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    odd = type("Odd", (), {method: interrupt})()
    with pytest.raises(KeyboardInterrupt):
        simulate(6, [odd] if method == "__getattribute__" else [(odd, 2)])


def test_a_generator_may_call_simulate():
    assert simulate(6, [(1, 2)], ((simulate(n), "D") for n in [3])) == 9


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("0123 LDR-"),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.just(9) | ANYTHING, ANYTHING, ANYTHING)
def test_anything_is_answered_or_refused_by_name(n, apples, turns):
    try:
        assert simulate(n, apples, turns) >= 1
    except (TypeError, CaseError) as error:
        assert re.match(r"(n|apples|turns)(\[\d+\])?: ", str(error))
