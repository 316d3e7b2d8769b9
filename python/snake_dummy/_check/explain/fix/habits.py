"""Edits that take a habit out for good. They keep every line's number, and may leave it empty."""

import re
from collections.abc import Iterable, Iterator

from snake_dummy._check.explain.fix.places import calls_of, function_of, leaves, loops_round
from snake_dummy._check.explain.habits import files
from snake_dummy._check.languages.edits import Change, Edit, joined, removed, replaced
from snake_dummy._check.languages.language import Code, Print
from snake_dummy._check.languages.syntax import Node
from snake_dummy._check.report.findings import Finding, Habit

PARTS_OF_A_STATEMENT = ("body", "consequence", "alternative")
NO_LABEL = re.compile(r"(?:%l*[di]|\\n|\s|\$?\{[^{}]*\})*")


def edits_for(habit: Finding, code: Code) -> Iterable[Edit]:
    if not isinstance(habit, Habit):
        return [files.with_plain_line_ends(code)]
    if habit.name == "extra-output":
        return _with_only_the_answer(code)
    openings = files.openings(code)
    if habit.name == "reads-a-file":
        edits = [opening.standard for opening in openings if not opening.writes]
        return [*edits, joined(edits)]
    if not habit.how:
        edits = [opening.standard for opening in openings if opening.writes]
        return [*edits, joined(edits)]
    outside = [opening for opening in openings if opening.is_outside]
    return [
        _without(use for opening in outside for use in _uses_of_the_file(opening.call)),
        joined(opening.moved_to(files.SCRATCH_FILE) for opening in outside),
    ]


def _uses_of_the_file(call: Node) -> list[Node]:
    """Gives the statement that opens it, and those that name the variable which holds it."""
    holder = call if call.role == "assignment" else next(call.around("assignment"), None)
    names = holder.children[0].find("name") if holder else []
    uses = call.syntax.named(names[0].text) if names else []
    return [node.statement for node in [call, *uses]]


def _with_only_the_answer(code: Code) -> Iterator[Edit]:
    """Each keeps some prints, less their labels, and takes the others out."""
    prints = sorted(code.language.prints(code.syntax), key=lambda each: each.node.start)
    prints = [each for each in prints if _may_run(each.node)]
    for kept in _prints_that_may_answer([each for each in prints if each.values]):
        others = [each for each in prints if each not in kept]
        prompts = joined(each.silenced for each in others if not each.form)
        dropped = _without(each.node.statement for each in others if each.form)
        for at in (-1, 0):
            labels = (
                replaced(p.node, p.form.format(p.values[at].text)) for p in kept if _has_a_label(p)
            )
            yield prompts + dropped + joined(labels)


def _may_run(node: Node) -> bool:
    name = (function := function_of(node)) and function.name
    return not name or name.text == "main" or len(node.syntax.named(name.text)) > 1


def _prints_that_may_answer(prints: list[Print]) -> Iterator[list[Print]]:
    """Gives sets of them, the likeliest first. An answer is the last thing that is printed."""

    def is_final(found: Print) -> bool:
        statement = found.node.statement
        siblings = statement.parent.children if statement.parent else [statement]
        later = siblings[siblings.index(statement) + 1 :]
        if any(node.holds(other.node) for node in later for other in prints):
            return False
        function = function_of(statement)
        in_a_loop = loops_round(statement) or (
            function and any(map(loops_round, calls_of(function)))
        )
        return not in_a_loop or any(leaves(node) and not node.find("if") for node in later)

    final = list(filter(is_final, prints))
    plain = [each for each in final if not _has_a_label(each)]
    yield from filter(None, [plain, final])
    for last in reversed(final):
        yield [each for each in final if each.values[-1].code == last.values[-1].code]
    yield from ([each] for each in reversed(prints))


def _has_a_label(found: Print) -> bool:
    strings = (node.string or "" for node in found.node.find("string"))
    return len(found.values) > 1 or not all(map(NO_LABEL.fullmatch, strings))


def _without(statements: Iterable[Node]) -> Edit:
    """Removes them, with each loop and branch that does nothing else. Where a function does nothing
    else, its calls go in their place.
    """
    going = set(statements)
    for function in {function_of(statement) for statement in going}:
        body = function and function.part("body")
        if function and body and _goes_whole(body, going) and (calls := calls_of(function)):
            going = {node for node in going if not function.holds(node)} | {
                c.statement for c in calls
            }
    tops = set()
    for statement in going:
        whole = (outer for outer in statement.around() if _goes_whole(outer, going))
        tops.add([statement, *whole][-1])
    return joined(map(_taken_out, sorted(tops, key=lambda node: node.start)))


def _goes_whole(node: Node, going: set[Node]) -> bool:
    if node in going:
        return True
    if node.role in ("block", "else"):
        parts = node.children
    else:
        parts = [
            c
            for c in node.children
            if c.field in PARTS_OF_A_STATEMENT and node.role in ("if", "loop")
        ]
    return bool(parts) and all(_goes_whole(part, going) for part in parts)


def _taken_out(node: Node) -> Edit:
    if node.field == "alternative" and node.parent:
        start = node.parent.children[node.parent.children.index(node) - 1].end
        return (Change(start, node.end, "\n" * node.syntax.text.count("\n", start, node.end)),)
    if node.role != "block":
        return removed(node)
    first, *others = node.children
    nothing = removed(first) if node.syntax.grammar.has_braces else replaced(first, "pass")
    return nothing + joined(map(removed, others))
