"""`Report`: what `check` found, for a terminal and for a notebook."""

import html
import textwrap
from dataclasses import astuple, dataclass
from typing import Any

from snake_dummy import Case
from snake_dummy._check.solution import Verdict
from snake_dummy._draw.text import LEGEND, text_board
from snake_dummy._files import escaped

FAILURES = {"WA": "wrong answer", "RE": "runtime error", "TLE": "time limit exceeded"}


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It is true if the solution passed; print it for the whole story.

    `verdict` is "AC" (accepted), "WA" (wrong answer), "RE" (runtime error), "TLE" (too slow) or
    "CE" (did not compile). `cases_run` counts the cases up to and including the first failure.
    `case` is the failing case, shrunk, `expected` its answer, and `actual` what the solution
    printed or returned, or its error. `mistake` names the likely mistake, or is None.
    """

    verdict: Verdict
    cases_run: int
    case: Case | None = None
    expected: int | None = None
    actual: str | None = None
    mistake: str | None = None
    _notes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether the solution answered every case correctly."""
        return self.verdict == "AC"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        mistake = f", likely {self.mistake}" if self.mistake else ""
        return f"<Report {self._headline()}{mistake}>"

    def __str__(self) -> str:
        return self._text(colour=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Report, astuple(self)

    def _headline(self) -> str:
        if self.verdict == "AC":
            return f"AC: passed all {self.cases_run} cases"
        if self.verdict == "CE":
            return "CE: it did not compile"
        return f"{self.verdict}: {FAILURES[self.verdict]} on case {self.cases_run}"

    def _shown_actual(self) -> str:
        return escaped(self.actual or "(nothing)", keep="\n\t")

    def _text(self, colour: bool) -> str:
        if self.passed:
            return self._headline()
        actual = self._shown_actual()
        if self.case is None:
            return f"{self._headline()}\n\n{actual}"
        actual = "\n" + textwrap.indent(actual, "    ") if "\n" in actual else f"   {actual}"
        game = self.case.game()
        game.run()
        parts = [
            self._headline(),
            f"Input, shrunk:\n{self.case}",
            f"Expected: {self.expected}\nActual:{actual}",
            f"The right game ends at {text_board(game, colour)}\n{LEGEND}",
            "\n".join(textwrap.fill(note, 80) for note in self._notes),
        ]
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{html.escape(self._headline())}</b></p>"]
        parts += [f"<p>{html.escape(note)}</p>" for note in self._notes]
        actual = f"<pre>{html.escape(self._shown_actual())}</pre>"
        if self.case is not None:
            cells = [f"<pre>{self.case}</pre>", f"<pre>{self.expected}</pre>", actual]
            style = 'style="text-align:left;vertical-align:top"'
            head = "".join(
                f"<th {style}>{name}</th>" for name in ("Input, shrunk", "Expected", "Actual")
            )
            row = "".join(f"<td {style}>{cell}</td>" for cell in cells)
            parts += [
                f"<table><tr>{head}</tr><tr>{row}</tr></table>",
                self.case.replay()._repr_html_(),
            ]
        elif not self.passed:
            parts.append(actual)
        # The classes keep a notebook from reading a program's dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


Report.__module__ = "snake_dummy"
