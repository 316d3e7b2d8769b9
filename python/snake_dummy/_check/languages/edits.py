"""The one way to change a source. An edit is data: it is tried in a copy, never on the original."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from snake_dummy._check.languages.syntax import Node


class Change(NamedTuple):
    start: int
    end: int
    text: str


Edit: TypeAlias = tuple[Change, ...]  # so edits are joined by +


def joined(edits: Iterable[Edit]) -> Edit:
    return tuple(change for edit in edits for change in edit)


def applied(edit: Edit, text: str) -> str:
    """Gives the edited text. Of changes that overlap, the one that begins first is made."""
    parts = []
    done = 0
    for start, end, new in sorted(dict.fromkeys(edit), key=lambda change: change[:2]):
        if start >= done:
            parts += [text[done:start], new]
            done = end
    return "".join([*parts, text[done:]])


def replaced(node: Node, text: str) -> Edit:
    """Replaces a node. Later lines keep their numbers, so that a copy's lines are the
    original's.
    """
    lost = node.text.count("\n") - text.count("\n")
    return (Change(node.start, node.end, text + "\n" * lost),)


def removed(statement: Node) -> Edit:
    """Removes a statement, but not its lines. Where one must stand, an empty one is left."""
    syntax, parent = statement.syntax, statement.parent
    if not syntax.grammar.has_braces:
        if parent and parent.parent and parent.children == [statement]:
            return replaced(statement, "pass")
    elif not parent or parent.role != "block":
        return replaced(statement, "{}")
    ((start, end, lines),) = replaced(statement, "")
    # Another statement on its line keeps its place, and loses the mark between them.
    if after := re.compile(r" *; *(?=\S)| +(?=\S)").match(syntax.text, end):
        return (Change(start, after.end(), lines),)
    before = syntax.text[:start].rstrip(" \t" if syntax.grammar.has_braces else " \t;")
    return (Change(len(before), end, lines),)
