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


def between(first: Node, second: Node, text: str) -> Edit:
    """Replaces what stands between two nodes, such as an operator."""
    return (Change(first.end, second.start, text),)


def shifted(value: Node, by: int) -> Edit:
    """Adds to a value, in the number that it ends with if it has one."""
    if not by:
        return ()
    if value.text.isdecimal():
        return replaced(value, str(int(value.text) + by))
    kept, gap = value.text, " "
    if value.role == "binary" and value.operator in "+-" and value.children[-1].text.isdecimal():
        kept, gap = value.children[0].text, " " * (value.text != value.code)
        by += int(value.operator + value.children[-1].text)
    return replaced(value, f"{kept}{gap}{'+' if by > 0 else '-'}{gap}{abs(by)}" if by else kept)


def inserted_before(statement: Node, new: str) -> Edit:
    if _needs_braces(statement):
        return _in_braces(statement, [_ended(new, statement), statement.text])
    gap = f"\n{_indent(statement)}" if _begins_a_line(statement) else _within_a_line(statement)
    return (Change(statement.start, statement.start, _ended(new, statement) + gap),)


def inserted_after(statement: Node, new: str) -> Edit:
    if _needs_braces(statement):
        return _in_braces(statement, [statement.text, _ended(new, statement)])
    end = _end_of_line(statement)
    if end is None or not _may_have_its_own_line(statement):
        gap = _within_a_line(statement)
        return (Change(statement.end, statement.end, gap + _ended(new, statement)),)
    return (Change(end, end, f"\n{_indent(statement)}{_ended(new, statement)}"),)


def inserted_at_start(arm: Node, new: str) -> Edit:
    """Makes it the first statement of a branch. One that did nothing gives way to it."""
    if arm.role == "block" and not arm.children:
        outer = _indent(arm)
        line = f"\n{outer}{_step(arm)}{_ended(new, arm)}"
        rest = "" if "\n" in arm.text else f"\n{outer}"
        return (Change(arm.start + 1, arm.start + 1, line + rest),)
    first = arm.children[0] if arm.role == "block" else arm
    if first.text in ("pass", ";"):
        return replaced(first, _ended(new, first))
    return inserted_before(first, new)


def with_an_else(branch: Node, new: str) -> Edit:
    """Gives an `if` an `else`, in the style of its first arm."""
    arm = branch.children[-1]
    outer, new = _indent(branch), _ended(new, branch)
    is_one_line = "\n" not in branch.text
    line = f" {new}" if is_one_line else f"\n{outer}{_step(branch)}{new}"
    if not branch.syntax.grammar.has_braces:
        text = f"\n{outer}else:{line}"
    elif arm.role != "block":
        text = f"\n{outer}else{line}"
    else:
        gap = f"\n{outer}" if _begins_a_line(arm) else " "
        close = " " if is_one_line else f"\n{outer}"
        return (Change(arm.end, arm.end, f"{gap}else{gap}{{{line}{close}}}"),)
    end = _end_of_line(branch) or branch.end
    return (Change(end, end, text),)


def moved_before(statement: Node, other: Node) -> Edit:
    """Moves its whole lines up, above an earlier statement or the one that it lies in."""
    text, end = statement.syntax.text, _end_of_line(statement)
    if end is None or _needs_braces(statement) or not all(map(_begins_a_line, (statement, other))):
        return ()
    start, above = (node.start - len(_indent(node)) for node in (statement, other))
    lines = re.sub(f"(?m)^{_indent(statement)}", _indent(other), text[start:end])
    return Change(above, above, lines + "\n"), Change(start, end + 1, "")


def _in_braces(body: Node, statements: list[str]) -> Edit:
    if not (body.parent and _begins_a_line(body)):
        return replaced(body, f"{{ {' '.join(statements)} }}")
    start = len(body.syntax.text[: body.start].rstrip())
    start = min([start, *(c.start for c in body.syntax.comments if c.end == start)])
    lines = f"\n{_indent(body)}".join(statements)
    return Change(start, start, " {"), *replaced(body, f"{lines}\n{_indent(body.parent)}}}")


def _needs_braces(statement: Node) -> bool:
    return statement.parent is not None and statement.parent.role != "block"


def _ended(statement: str, beside: Node) -> str:
    """Gives it a semicolon if the author writes them."""
    syntax = beside.syntax
    has_them = syntax.grammar.has_braces and re.search(r"(?m);[ }]*$", syntax.text)
    return f"{statement};" if has_them else statement


def _within_a_line(statement: Node) -> str:
    return " " if _ended("", statement) else "; "


def _indent(node: Node) -> str:
    """Gives the indentation of the line on which it begins."""
    line = node.syntax.text[node.syntax.text.rfind("\n", 0, node.start) + 1 : node.start]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _step(node: Node) -> str:
    """Gives the author's one level of indentation."""
    indents = re.findall(r"(?m)^[ \t]+(?=[^\s*])", node.syntax.text)
    return min(indents, key=len, default="    ")


def _begins_a_line(node: Node) -> bool:
    return node.start - len(_indent(node)) == node.syntax.text.rfind("\n", 0, node.start) + 1


def _may_have_its_own_line(statement: Node) -> bool:
    """Whether its block has lines of its own, as it has not in `if a: b`."""
    return statement.parent is None or _begins_a_line(statement.parent.children[0])


def _end_of_line(statement: Node) -> int | None:
    """Gives the end of its last line, unless more code follows on that."""
    text = statement.syntax.text
    end = text.find("\n", statement.end)
    end = len(text) if end < 0 else end
    rest = range(statement.end, end)
    is_last = all(text[at] in " \t;" or not statement.syntax.is_code(at) for at in rest)
    return end if is_last else None
