"""The stored forms of a `Report`'s findings and of the class list of `Grades`.

Both classes are pickled as their constructors' arguments, by position, so new ones go at the end.
"""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

StoredFinding: TypeAlias = tuple[str, dict[str, Any]]  # its kind and its values

# No report tells of these any more.
RETIRED_KINDS = {"one_way_test", "counted_over"}


def findings_from(stored: Iterable[StoredFinding]) -> list[StoredFinding]:
    kept = ((kind, values) for kind, values in stored if kind not in RETIRED_KINDS)
    return [(_todays_kind(kind, values), values) for kind, values in kept]


def _todays_kind(kind: str, values: dict[str, Any]) -> str:
    """Before 0.4.0, all that have a name were stored as a mistake."""
    if kind == "mistake" and "compared" not in values:
        return "same_answer" if "answer" in values else "habit"
    return kind


def verdict_from(verdict: str, findings: Iterable[StoredFinding]) -> str:
    """Before 0.5.0, what was not run had the verdict CE."""
    return "not run" if any(kind == "cannot_run" for kind, _ in findings) else verdict


def class_list_from(stored: dict[str, Any] | None, solutions: Iterable[Hashable]) -> dict[str, Any]:
    """Before 0.5.0 there was none, so each solution is its own student.

    0.5.0 always picked a student's best solution, and kept the key behind each name.
    """
    if not stored:
        return {"students": [(name, (name,)) for name in solutions]}
    if "pick" in stored:
        return stored
    students = [
        (key, own, label.removesuffix(f" ({key})"), *rest)
        for key, own, label, *rest in stored["students"]
    ]
    return stored | {"students": students, "pick": "best"}
