"""A finding as a pickle holds it. A kind and its fields stay for good, once released."""

from typing import Any

from snake_dummy._check.findings.finding import BY_KIND, Finding


class OneWayTest(Finding, kind="one_way_test"):
    """Only stored reports have it. It is not told, as it too often pointed to a right line."""

    line: int
    text: str
    never: bool
    games: int


class CountedOver(Finding, kind="counted_over"):
    """Only stored reports have it."""


def stored(finding: Finding) -> tuple[str, dict[str, Any]]:
    return finding.kind, dict(vars(finding))


def restored(kind: str, values: dict[str, Any]) -> Finding:
    if kind == "mistake" and "compared" not in values:
        # Before 0.4.0, all that have a name were stored as this kind.
        kind = "same_answer" if "answer" in values else "habit"
    return BY_KIND[kind](**values)
