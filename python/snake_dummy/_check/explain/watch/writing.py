"""What the watcher reads in the source: which names are written as a cell, and which get a sum."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from snake_dummy._check.explain.watch.recording import Variable
from snake_dummy._check.languages.language import Recorder
from snake_dummy._check.languages.syntax import Node, Syntax


class Sum(NamedTuple):
    line: int
    name: str
    end: int | None  # at which it is added, if the name holds a sequence


class Writing:
    def __init__(self, syntax: Syntax, recorder: Recorder) -> None:
        self._syntax = syntax
        self._recorder = recorder
        self._cells = {tuple(map(_less_one, pair)) for pair in self._pairs()}

    def as_a_cell(self, variables: tuple[Variable, ...]) -> tuple[Variable, ...] | None:
        """The two in an order in which the code has them as a cell, such as `grid[a][b]`."""
        orders = permutations(variables)
        return next((o for o in orders if tuple(name for _, name in o) in self._cells), None)

    def sums(self) -> Iterator[Sum]:
        for node in self._syntax.find("assignment", "call"):
            owner, _, method = node.callee.rpartition(".")
            if method in self._recorder.adds_at and _has_a_sum(node):
                yield Sum(node.line, owner, self._recorder.adds_at[method])
            elif node.value and (node.operator in ("+=", "-=") or _has_a_sum(node.value)):
                target = node.children[0]
                names = target.children if target.role == "sequence" else [target]
                yield from (Sum(node.line, name.code, None) for name in names)

    def _pairs(self) -> Iterator[list[Node]]:
        for node in self._syntax.find("index", "sequence", "call"):
            if node.role == "index" and node.children[0].role == "index":
                yield [node.children[0].children[-1], node.children[-1]]
            elif node.role == "sequence" and node.text[0] in "([{":
                yield node.children[:2] if node.text[0] == "{" else node.children
            elif node.role == "call" and re.fullmatch(self._recorder.makes_a_cell, node.callee):
                yield node.arguments[:2]


def _less_one(node: Node) -> str:
    return re.sub(r"[-+]1$", "", node.code)


def _has_a_sum(node: Node) -> bool:
    """Whether it adds or subtracts. A sum with a remainder is a direction, and does not count."""
    operators = {each.operator for each in node.find("binary")}
    return bool(operators & {"+", "-"}) and "%" not in operators
