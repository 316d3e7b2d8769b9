"""`Diagnosis`, and how it is shown."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any, Self

from snake_dummy._batch.diagnosis.weighing import Support
from snake_dummy._words import ENGLISH

if TYPE_CHECKING:
    import pandas as pd

# Each shows on a light page and on a dark one.
COLOURS = {"correct": "#2e9e5b", "wrong": "#e0564b", "unreadable": "#d9a00b", "refused": "#8a8f98"}
NEXT_STEP = (
    "Diagnose each student or model apart, or ask more cases: wrong_answers() shows which cases "
    "expose each mistake."
)
CELL = 'style="text-align:{};vertical-align:middle;padding:3px 8px"'


class Diagnosis:
    """What `diagnose` found in a batch of answers.

    `correct`, `wrong`, `unreadable` and `refused` are counts, which add up to the rows. An answer
    is unreadable if it is blank or no whole number, and a row is refused if it holds no case.

    >>> found = diagnose([Case(4), Case(5), Case(6), (0, [], [])], [4, 99, "six", 0])
    >>> found.correct, found.wrong, found.unreadable, found.refused, found.mistakes
    (1, 1, 1, 1, {})
    """

    __module__ = "snake_dummy"

    correct: int
    wrong: int
    unreadable: int
    refused: int

    @classmethod
    def _of(cls, **state: object) -> Self:
        diagnosis = cls.__new__(cls)
        diagnosis.__setstate__(state)
        return diagnosis

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state
        self.correct, self.wrong, self.unreadable, self.refused = (state[name] for name in COLOURS)
        self._supports = [Support(*each) for each in state["supports"]]
        self._named = [each for each in self._supports if len(each.names) == 1]
        # The rows in which mistakes were looked for, and how many of those were wrong.
        self._weighed: int = state["weighed"]
        self._wrong_weighed: int = state["wrong_weighed"]
        self._is_a_sample: bool = state["is_a_sample"]

    def __reduce__(self) -> tuple[Any, ...]:
        return Diagnosis, (), self._state

    @property
    def mistakes(self) -> dict[str, tuple[int, int]]:
        """For each mistake: on how many cases it was given, of how many that would expose it.

        The best supported comes first. A row that follows one is not counted for another, unless
        the two are made at once. For a large batch these are counts in a seeded sample.
        """
        return {each.names[0]: (each.followed, each.exposed) for each in self._named}

    @property
    def unexplained(self) -> int:
        """The wrong answers that none of `mistakes` accounts for; from a sample, an estimate."""
        return self._wrong_beside(self._named)

    def _wrong_beside(self, supports: list[Support]) -> int:
        explained = sum(each.explained if each.partners else each.followed for each in supports)
        if self._is_a_sample and explained:
            explained = round(explained * self.wrong / self._wrong_weighed)
        return self.wrong - explained

    def to_pandas(self) -> pd.DataFrame:
        """Return a row for each mistake: mistake, given, exposed, share, and its likeliest key."""
        import pandas as pd

        rows = [
            (s.names[0], s.followed, s.exposed, s.followed / s.exposed, s.key) for s in self._named
        ]
        kinds = {"mistake": str, "given": int, "exposed": int, "share": float, "key": str}
        return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)

    def _counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in COLOURS}

    def _headline(self) -> str:
        rows = sum(self._counts().values())
        others = [f"{count:,} {name}" for name, count in self._counts().items() if count]
        share = f" ({_percent(self.correct, rows)})" if rows else ""
        return ", ".join(
            [f"{self.correct:,} of {rows:,} correct{share}", *others[bool(self.correct) :]]
        )

    def _basis(self, support: Support) -> str:
        earlier = self._supports[: self._supports.index(support)]
        other = " other" if any(each.names[0] not in support.partners for each in earlier) else ""
        cases = f"{support.followed:,} of the {support.exposed:,}{other} cases"
        if partners := " or ".join(name for name in support.partners if name in self.mistakes):
            return f"given together with {partners}, on {cases} that would expose them"
        return f"given on {cases} that would expose it"

    def _notes(self) -> list[str]:
        notes = [
            f"{each.followed:,} wrong answers fit {' and '.join(each.names)} alike: these cases "
            "cannot tell them apart."
            for each in self._supports
            if len(each.names) > 1
        ]
        if self._supports and (rest := self._wrong_beside(self._supports)):
            about = "About " if self._is_a_sample else ""
            notes.append(f"{about}{rest:,} of the wrong answers {_is(rest)} unexplained.")
        elif self.wrong and not self._supports:
            notes.append("No known mistake is followed often enough to be named.")
        if self.wrong and not self._named:
            notes.append(NEXT_STEP)
        if one_number := self._state.get("one_number"):  # before 0.6.0 it was not looked for
            number, count = one_number
            notes.insert(
                0, f"{count:,} of {self._weighed:,} answers are the same number: {number}."
            )
        readable = self.correct + self.wrong
        if self.wrong and self._is_a_sample:
            notes.append(f"Mistakes were counted in a seeded sample of {self._weighed:,} answers.")
        elif self.wrong and (too_large := readable - self._weighed):
            notes.append(
                f"{too_large:,} of the cases {_is(too_large)} too large to try mistakes on."
            )
        if self.unreadable:
            notes.append(
                "An unreadable answer is blank or no whole number: take the number out of it first."
            )
        first, unread = self._state["first_refusal"], self._state["left_unread"]
        notes += [f"First refused: {first}"] if first else []
        return notes + ([unread] if unread not in (None, first) else [])

    def __repr__(self) -> str:
        width = max(map(len, self.mistakes), default=0)
        lines = [f"  {each.names[0]:{width}}  {self._basis(each)}" for each in self._named]
        heading = ["Mistakes that the answers follow:"] if lines else []
        return "\n".join([self._headline(), *heading, *lines, *self._notes()])

    def _repr_html_(self) -> str:
        total = sum(self._counts().values())
        counts = [
            _row(name, count, total, COLOURS[name], f"{count:,}")
            for name, count in self._counts().items()
            if count or name != "refused"
        ]
        mistakes = [
            _row(
                f'<b style="white-space:nowrap">{each.names[0]}</b>',
                each.followed,
                each.exposed,
                COLOURS["wrong"],
                f"{self._basis(each)}<br>{escape(ENGLISH(f'does.{each.names[0]}'))}",
            )
            for each in self._named
        ]
        heading = (
            f'<tr><th colspan="4" {CELL.format("left")}>Mistakes that the answers follow</th></tr>'
        )
        table = "".join([*counts, *([heading] if mistakes else []), *mistakes])
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        return (
            f'<div class="snake-diagnosis"><p><b>{self._headline()}</b></p>'
            f'<table style="margin:0 0 1em;table-layout:auto">{table}</table>{notes}</div>'
        )


def _row(label: str, part: int, whole: int, colour: str, text: str) -> str:
    filled = f'<div style="height:100%;width:{part / max(1, whole):.1%};background:{colour}"></div>'
    bar = f'<div style="width:min(160px,20vw);height:12px;background:#8884">{filled}</div>'
    cells = [("left", label), ("left", bar), ("right", _percent(part, whole)), ("left", text)]
    return f"<tr>{''.join(f'<td {CELL.format(side)}>{cell}</td>' for side, cell in cells)}</tr>"


def _percent(part: int, whole: int) -> str:
    """Only all is 100%, and only none is 0%."""
    percent = round(100 * part / max(1, whole))
    return f"{min(max(percent, part > 0), 100 - (part < whole)):d}%"


def _is(count: int) -> str:
    return "is" if count == 1 else "are"
