"""The test at which a Python solution's game ended, and the values that it tested.

It is the last test that the run made, if that one left a loop or a function. Where that test only
passes on a flag or a call's result, it is the one that set the flag or returned.
"""

import ast
import linecache
import reprlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

MOST_EVENTS = 10_000  # a shrunk game has far fewer, and to note one is slow
KEPT = 30  # decisions, which is more than one second has
LONGEST_TEST = 80  # characters that are quoted
MOST_VALUES = 6
PLAIN = (int, bool, str, list, tuple, deque, set, frozenset, dict)  # to look into one runs no code
Test = ast.If | ast.While


class Decision(NamedTuple):
    node: Test | ast.For
    function: str
    values: dict[str, str]
    held: bool = False

    @property
    def branch(self) -> list[ast.stmt]:
        return self.node.body if self.held else self.node.orelse

    @property
    def leaves(self) -> bool:
        if isinstance(self.node, ast.If):
            return any(map(_leaves, self.branch))
        return isinstance(self.node, ast.While) and not self.held

    def sets(self, flag: str) -> bool:
        assigns = (each for each in self.branch if isinstance(each, ast.Assign))
        return any(flag in map(ast.unparse, each.targets) for each in assigns)


class LastTest:
    def __init__(self, filename: str) -> None:
        tree = ast.Module([], [])
        with suppress(SyntaxError, ValueError):  # a function's source may be anything, or nowhere
            tree = ast.parse("".join(linecache.getlines(filename)))
        self._nodes = {n.lineno: n for n in ast.walk(tree) if isinstance(n, Test | ast.For)}
        self._loops = [node for node in self._nodes.values() if not isinstance(node, ast.If)]
        self._open: dict[FrameType, Decision] = {}
        self._made: deque[Decision] = deque(maxlen=KEPT)
        self._events = 0

    def note(self, frame: FrameType, event: str, argument: Any) -> None:
        """Takes each event of a frame in the solution's own file."""
        self._events += 1
        if self._events > MOST_EVENTS:
            self._made.clear()
            return
        line = frame.f_lineno
        if event == "exception" and argument[0] is not SystemExit:
            self._open.pop(frame, None)
            self._made.clear()  # an error may have ended the game, and no test
            return
        if begun := self._open.get(frame):
            if event == "line" and begun.node.lineno <= line < begun.node.body[0].lineno:
                return  # a test of several lines
            held = self._held(begun.node, line, event, argument)
            self._made.append(self._open.pop(frame)._replace(held=held))
        if event == "line" and (node := self._nodes.get(line)):
            values = {} if isinstance(node, ast.For) else dict(_values(node.test, frame))
            self._open[frame] = Decision(node, frame.f_code.co_name, values)

    def _held(self, node: Test | ast.For, line: int, event: str, argument: Any) -> bool:
        first, end = node.body[0].lineno, node.body[-1].end_lineno or 0
        if first > node.lineno:
            return first <= line <= end
        # All on one line, so only where the run goes next can show it.
        statement = node.body[-1]
        if isinstance(statement, ast.Break):
            within = [each for each in self._loops if _holds_line(each, node.lineno)]
            loop = max(within, key=lambda each: each.lineno)
            return event != "line" or not _holds_line(loop, line)
        if isinstance(statement, ast.Return):
            return event == "return" and argument is not None
        return event == "exception" or (isinstance(node, ast.While) and line == node.lineno)

    def event(self) -> tuple[Any, ...] | None:
        made = list(self._made)
        found = made.pop() if made else None
        ends_it = bool(found and found.leaves)
        while found and (cause := _cause_of(found, made)):
            del made[made.index(cause) :]
            found, ends_it = cause, True
        if not (found and ends_it) or isinstance(found.node, ast.For):
            return None
        test = ast.unparse(found.node.test).replace("`", "'")
        test = test if len(test) <= LONGEST_TEST else f"{test[:LONGEST_TEST]}..."
        values = [f"`{name} = {value}`" for name, value in found.values.items()]
        return "ended", found.node.lineno, test, found.held, ", ".join(values[:MOST_VALUES])


def _holds_line(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def _leaves(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return ast.unparse(statement.value.func) in ("exit", "quit", "sys.exit")
    return isinstance(statement, ast.Break | ast.Return)


def _cause_of(decision: Decision, earlier: list[Decision]) -> Decision | None:
    if isinstance(decision.node, ast.For) or not earlier:
        return None
    test = decision.node.test
    if isinstance(test, ast.UnaryOp):
        test = test.operand
    elif isinstance(test, ast.Compare) and isinstance(test.comparators[0], ast.Constant):
        test = test.left if isinstance(test.comparators[0].value, bool) else test
    if isinstance(test, ast.Name | ast.Attribute):
        flag = ast.unparse(test)
        return next((each for each in reversed(earlier) if each.sets(flag)), None)
    called = ast.unparse(test.func).rpartition(".")[2] if isinstance(test, ast.Call) else None
    returned = any(isinstance(statement, ast.Return) for statement in earlier[-1].branch)
    return earlier[-1] if returned and earlier[-1].function == called else None


def _values(node: ast.AST, frame: FrameType) -> Iterator[tuple[str, str]]:
    """Gives the values of the variables and items that it names, an item for its collection."""
    with suppress(LookupError, TypeError):
        value = _looked_up(node, frame)
        if not isinstance(node, ast.Constant):
            yield ast.unparse(node), reprlib.repr(value).replace("`", "'")
        while isinstance(node, ast.Subscript):
            yield from _values(node.slice, frame)
            node = node.value
        return
    for part in ast.iter_child_nodes(node):
        yield from _values(part, frame)


def _looked_up(node: ast.AST, frame: FrameType) -> Any:
    """Gives a value without running the solution's code, and raises where that would be needed."""
    value: Any = None
    if isinstance(node, ast.Constant):
        value = node.value
    elif isinstance(node, ast.Name):
        value = _variable(node.id, frame)
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        value = vars(_variable(node.value.id, frame))[node.attr]
    elif isinstance(node, ast.Subscript):
        value = _looked_up(node.value, frame)[_looked_up(node.slice, frame)]
    if type(value) not in PLAIN:
        raise TypeError
    return value


def _variable(name: str, frame: FrameType) -> Any:
    return frame.f_locals[name] if name in frame.f_locals else frame.f_globals[name]
