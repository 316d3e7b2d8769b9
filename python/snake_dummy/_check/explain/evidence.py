"""What a step is given, and how a habit that has been set aside is handed on."""

from dataclasses import dataclass

from snake_dummy._check.explain.inquiry import Inquiry
from snake_dummy._check.findings import Example, Finding, KeepsState, Kind, Varies, last
from snake_dummy._check.judge import Judgement
from snake_dummy._check.run.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.subject import Subject
from snake_dummy._native import Case


class SetAside(Finding):
    """The solution with a habit set aside, or None if that could not be arranged."""

    inquiry: Inquiry | None


@dataclass(frozen=True)
class Evidence:
    subject: Subject  # as it was given
    judgement: Judgement
    cases: list[Case]  # that it was judged on
    seed: int
    as_it_is: Inquiry
    findings: tuple[Finding, ...]

    def found(self, wanted: type[Kind]) -> Kind | None:
        return last(self.findings, wanted)

    @property
    def has_a_habit(self) -> bool:
        return self.found(SetAside) is not None

    @property
    def inquiry(self) -> Inquiry | None:
        """Asks the solution with its habits set aside. None if asking would show nothing."""
        if aside := self.found(SetAside):
            return aside.inquiry
        return self.as_it_is if self.judgement.failure and not self._varies() else None

    @property
    def failure(self) -> Attempt | None:
        """The one to explain: the example, or until there is one the first behind its habits."""
        if not (inquiry := self.inquiry):
            return None
        if not self.has_a_habit:
            first = self.judgement.failure
        else:
            judged = (inquiry.seen[case] for case in self.cases if case in inquiry.seen)
            over_a_limit = (attempt for attempt in judged if attempt.verdict in OVER_A_LIMIT)
            first = next(iter(inquiry.failures()), None) or next(over_a_limit, None)
        return example.behind if first and (example := self.found(Example)) else first

    @property
    def shown_failure(self) -> Attempt | None:
        """`failure`, if it is on the case that the report shows."""
        example = self.found(Example)
        shown = example.shown if example else self.judgement.failure
        failure = self.failure
        return failure if failure and shown and failure.case == shown.case else None

    def _varies(self) -> bool:
        """Answers that vary are no evidence."""
        return bool(self.found(Varies) or self.found(KeepsState))
