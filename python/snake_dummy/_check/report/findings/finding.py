"""What every finding is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, TypeVar, dataclass_transform

from snake_dummy._words import Words

BY_KIND: dict[str, type["Finding"]] = {}


@dataclass_transform(frozen_default=True)
class Finding:
    """Each subclass is a frozen dataclass. Its sentence is `wrong.KIND` or `warning.KIND`."""

    kind: ClassVar[str]
    warns: ClassVar[bool]  # it is in `Report.warnings`

    def __init_subclass__(cls, kind: str = "", warns: bool = False) -> None:
        """One with no `kind` is never stored."""
        cls.kind = kind
        cls.warns = warns
        dataclass(frozen=True, repr=False)(cls)
        if kind:
            BY_KIND[kind] = cls

    def render(self, words: Words) -> str:
        return words(f"{'warning' if self.warns else 'wrong'}.{self.kind}", **vars(self))

    def in_brief(self, words: Words) -> str:
        """Its sentence for a table, which has no room to explain a count."""
        return self.render(words)

    def advice(self, words: Words) -> str | None:
        """What to do next, where this finding alone shows that."""
        return None

    def lines_named(self) -> list[int]:
        """The lines of the source that its sentence points to."""
        return []


Kind = TypeVar("Kind", bound=Finding)


def last(findings: Sequence[Finding], wanted: type[Kind]) -> Kind | None:
    return next((found for found in reversed(findings) if isinstance(found, wanted)), None)


def line_ranges(numbers: Iterable[int]) -> str:
    """Writes line numbers briefly, as in "3-5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
