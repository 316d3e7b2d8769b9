"""A copy of a Python solution that notes which way each of its tests goes.

A test is a part of the condition of an `if`, less any `and`, `or` and `not` around it.
explain/one_way_tests.py says what they are for, and explain/watch/recording.py has the event.
"""

import ast
import builtins
import re
from types import CodeType
from typing import Any

NOTE = "_snake_dummy_test_"
READS = re.compile(r"\binput\(|\breadline\(")
GUARD = re.compile(r"\b\d\d|\bNone\b|\b[A-Z_]{4,}\b|__name__")


class NotedTests:
    """While it is entered, such a copy can run."""

    def __init__(self) -> None:
        self._seen: set[tuple[Any, ...]] = set()

    @property
    def events(self) -> list[tuple[Any, ...]]:
        return [("test", *event) for event in self._seen]

    def __enter__(self) -> None:
        vars(builtins)[NOTE] = self._note

    def __exit__(self, *error: object) -> None:
        vars(builtins).pop(NOTE, None)

    def _note(self, test: tuple[Any, ...], value: Any) -> bool:
        self._seen.add((*test, holds := bool(value)))
        return holds


def compiled_to_note_tests(text: str, filename: str) -> CodeType:
    tree = ast.parse(text)
    _wrap_tests(tree, text, is_in_play=False)
    return compile(ast.fix_missing_locations(tree), filename, "exec", dont_inherit=True)


def _wrap_tests(node: ast.AST, text: str, is_in_play: bool) -> None:
    """`is_in_play` says that the node may run once a second, and is no part of the reading."""
    if isinstance(node, ast.For | ast.While | ast.FunctionDef):
        own = (s for s in node.body if not isinstance(s, ast.For | ast.While))
        is_in_play = not any(READS.search(ast.unparse(statement)) for statement in own)
    for child in ast.iter_child_nodes(node):
        _wrap_tests(child, text, is_in_play)
    if is_in_play and isinstance(node, ast.If | ast.IfExp):
        # An `elif` may be the only case that is left.
        line = text.split("\n")[node.lineno - 1]
        node.test = _wrapped(node.test, text, line.lstrip().startswith("elif"))


def _wrapped(test: ast.expr, text: str, is_elif: bool) -> ast.expr:
    if isinstance(test, ast.BoolOp):
        test.values = [_wrapped(value, text, is_elif) for value in test.values]
        return test
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test.operand = _wrapped(test.operand, text, is_elif)
        return test
    written = ast.get_source_segment(text, test) or ""
    if isinstance(test, ast.Constant) or GUARD.search(written):
        return test
    is_equality = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
    # Such as `if body:`, which is there to be safe.
    is_a_name = isinstance(test, ast.Name | ast.Attribute)
    described: Any = (test.lineno, test.col_offset, written, is_elif or is_equality or is_a_name)
    call = ast.Call(ast.Name(NOTE, ast.Load()), [ast.Constant(described), test], [])
    return ast.copy_location(call, test)
