"""The one reading of source code: tree-sitter's tree, with a role for each node that we ask about.

A language's `Grammar` says which of its kinds of node have which role. So code that asks for calls,
loops or indices works in every language. The tree is forgiving: a source with errors has one too.
"""

from __future__ import annotations

import importlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import tree_sitter

Role: TypeAlias = Literal[
    "",
    "comment",
    "import",
    "class",
    "function",
    "block",  # its children are statements
    "if",
    "else",
    "loop",
    "exit",  # break, return or throw
    "assignment",  # or a declaration of one name
    "call",
    "arguments",
    "binary",
    "not",
    "index",  # a[i]
    "member",  # a.b
    "sequence",  # a tuple, a list or an initializer
    "group",  # brackets round one value
    "name",
    "number",
    "string",
]

# The names that the grammars of C, Java and JavaScript have in common.
LIKE_C: dict[Role, str] = {
    "comment": "comment line_comment block_comment",
    "if": "if_statement",
    "else": "else_clause",
    "loop": "for_statement while_statement do_statement",
    "exit": "break_statement return_statement throw_statement",
    "assignment": "assignment_expression",
    "call": "call_expression",
    "arguments": "argument_list",
    "binary": "binary_expression",
    "not": "unary_expression",
    "group": "parenthesized_expression",
    "name": "identifier type_identifier field_identifier",
    "string": "string_literal",
}


@dataclass(frozen=True, eq=False)
class Grammar:
    """A language's parser. `roles` has the kinds of node for each role, with spaces between."""

    module: str
    roles: tuple[Mapping[Role, str], ...]
    has_braces: bool = True  # and not indentation, to mark a block

    @cached_property
    def role_of(self) -> dict[str, Role]:
        pairs = (pair for table in self.roles for pair in table.items())
        return {kind: role for role, kinds in pairs for kind in kinds.split()}


class Node:
    """A part of the source. `kind` is the grammar's name for it, and `field` its place in its
    parent. Comments are no one's children.
    """

    __slots__ = ("_at", "children", "end", "field", "kind", "parent", "role", "start", "syntax")

    def __init__(
        self, syntax: Syntax, kind: str, field: str, start: int, end: int, parent: Node | None
    ) -> None:
        self.syntax = syntax
        self.kind = kind
        self.role: Role = syntax.grammar.role_of.get(kind, "")
        self.field = field
        self.start = start
        self.end = end
        self.parent = parent
        self.children: list[Node] = []
        self._at = len(syntax.nodes)

    @property
    def text(self) -> str:
        return self.syntax.text[self.start : self.end]

    @property
    def code(self) -> str:
        """Its text without spaces, to compare by."""
        return "".join(self.text.split())

    @property
    def line(self) -> int:
        return self.syntax.line_at(self.start)

    def part(self, *fields: str) -> Node | None:
        return next((child for child in self.children if child.field in fields), None)

    def find(self, *roles: Role) -> list[Node]:
        """Those of itself and the nodes within it that have one of the roles, or else all."""
        last = self
        while last.children:
            last = last.children[-1]
        within = self.syntax.nodes[self._at : last._at + 1]
        return [node for node in within if not roles or node.role in roles]

    def around(self, *roles: Role) -> Iterator[Node]:
        """The nodes that it lies in, from the innermost."""
        node = self.parent
        while node:
            if not roles or node.role in roles:
                yield node
            node = node.parent

    def holds(self, other: Node) -> bool:
        return self.start <= other.start and other.end <= self.end

    def is_followed_by(self, pattern: str) -> bool:
        return bool(re.compile(rf"\s*(?:{pattern})").match(self.syntax.text, self.end))

    @property
    def bare(self) -> Node:
        """Itself without brackets round it."""
        return self.children[0].bare if self.role == "group" and len(self.children) == 1 else self

    @property
    def statement(self) -> Node:
        """The innermost that it is a part of."""
        for node in self, *self.around():
            in_a_block = node.parent and node.parent.role in ("block", "else")
            if in_a_block or node.field in ("body", "consequence", "alternative"):
                return node
        return self

    @property
    def operator(self) -> str:
        """What stands between its first two children, or before its only one."""
        first, *others = self.children or [self]
        start, end = (first.end, others[0].start) if others else (self.start, first.start)
        return " ".join(self.syntax.text[start:end].split())

    @property
    def value(self) -> Node | None:
        """What an assignment gives to its first child."""
        found = self.part("value", "right")
        return found.bare if found else None

    @property
    def name(self) -> Node | None:
        """The name that a function is defined with, or given to."""
        node = self
        while inner := node.part("declarator", "name"):
            node = inner
        if node is self and self.parent and self.parent.role == "assignment":
            node = self.parent.children[0]
        return node if node.role == "name" else None

    @property
    def argument_list(self) -> Node | None:
        return next((child for child in self.children if child.role == "arguments"), None)

    @property
    def arguments(self) -> list[Node]:
        return [each.bare for each in found.children] if (found := self.argument_list) else []

    @property
    def callee(self) -> str:
        """What stands before a call's arguments, such as `sys.stdout.write` or `new File`."""
        end = found.start if (found := self.argument_list) else self.start
        return re.sub(r"\s*\.\s*", ".", " ".join(self.syntax.text[self.start : end].split()))

    @property
    def string(self) -> str | None:
        """What stands between a string's quotes, as it is written."""
        found = self.role == "string" and re.fullmatch(
            r"""(?s)\w*#*(["'`/])(.*)\1\w*#*""", self.text
        )
        return found[2] if found else None


class Syntax:
    def __init__(self, grammar: Grammar, text: str) -> None:
        import tree_sitter

        self.grammar = grammar
        self.text = text
        self.nodes: list[Node] = []  # in the text's order
        self.comments: list[Node] = []
        source = text.encode(errors="replace")
        self._add_nodes(tree_sitter.Parser(_loaded(grammar.module)).parse(source).walk(), source)
        self.root = self.nodes[0]

    def _add_nodes(self, cursor: tree_sitter.TreeCursor, source: bytes) -> None:
        """Copies the tree without recursion, as a long chain of `else if` is deep."""
        starts = (byte & 0xC0 != 0x80 for byte in source)  # of a character, in UTF-8
        offsets = range(len(source) + 1) if source.isascii() else [*accumulate(starts, initial=0)]
        parent = None
        while raw := cursor.node:
            if raw.is_named:
                span = offsets[raw.start_byte], offsets[raw.end_byte]
                node = Node(self, raw.type, cursor.field_name or "", *span, parent)
                if node.role == "comment":
                    self.comments.append(node)
                else:
                    self.nodes.append(node)
                    if parent:
                        parent.children.append(node)
                    if cursor.goto_first_child():
                        parent = node
                        continue
            while not cursor.goto_next_sibling():
                if not (parent and cursor.goto_parent()):
                    return
                parent = parent.parent

    def find(self, *roles: Role) -> list[Node]:
        return self.root.find(*roles)

    def calls(self, callee: str) -> list[Node]:
        """Gives the calls whose callee the pattern matches as a whole."""
        return [call for call in self.find("call") if re.fullmatch(callee, call.callee)]

    def named(self, *names: str) -> list[Node]:
        return [node for node in self.find("name") if node.text in names]

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def is_code(self, offset: int) -> bool:
        """Whether that character is in no comment, and not between the quotes of a string."""
        quoted = any(node.start < offset < node.end for node in self.find("string"))
        return not quoted and not any(node.start <= offset < node.end for node in self.comments)


@lru_cache(32)
def read(grammar: Grammar, text: str) -> Syntax:
    return Syntax(grammar, text)


@cache
def _loaded(module: str) -> tree_sitter.Language:
    import tree_sitter

    return tree_sitter.Language(importlib.import_module(module).language())
