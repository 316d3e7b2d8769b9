"""The steps of an explanation, in order. One that fails is left out."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from snake_dummy._check.explain import habits, sanitizers
from snake_dummy._check.explain.clues import SIMPLE_GAMES, clues
from snake_dummy._check.explain.inquiry import Budget, Inquiry
from snake_dummy._check.explain.mistakes import play
from snake_dummy._check.explain.naming import Lineup, Suspect, same_answer
from snake_dummy._check.explain.parting import findings, parting
from snake_dummy._check.explain.shrink import shrink, size
from snake_dummy._check.explain.watcher import Sighting, watch
from snake_dummy._check.judge import Judgement, Trial
from snake_dummy._check.program import Program
from snake_dummy._check.run.record import Finding
from snake_dummy._check.run.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.suite import FIXED, suite
from snake_dummy._native import Case

Result = TypeVar("Result")

FIRST_QUESTIONS, EVIDENCE_CASES = 40, 200
EVIDENCE_SECONDS, QUESTION_SECONDS = 14, 5  # of the solution's own time


def optional(step: Callable[[], Result]) -> Result | None:
    try:
        return step()
    except Exception:
        return None


def explain(
    trial: Trial, judgement: Judgement, cases: list[Case], seed: int
) -> tuple[Attempt | None, list[Finding]]:
    """The failure to show, which has been repeated, and the findings."""
    with ExitStack() as cleanup:
        study = Study(trial, judgement, cases, seed, cleanup)
        # The second build takes as long as all the rest, so a free worker makes it meanwhile.
        steps: list[Callable[[], object]] = [study.run, study.build_with_sanitizers]
        trial.scheduler.map(lambda step, _: optional(step), steps, shared=trial.is_program)
        optional(study.sanitize)
        return study.shown, study.findings


class Study:
    def __init__(
        self, trial: Trial, judgement: Judgement, cases: list[Case], seed: int, cleanup: ExitStack
    ) -> None:
        self.shown = judgement.failure
        self.findings: list[Finding] = []
        self._trial, self._judgement, self._cleanup = trial, judgement, cleanup
        self._cases, self._seed = cases, seed
        self._sanitized: Program | None = None

    def build_with_sanitizers(self) -> None:
        if program := sanitizers.sanitized(self._trial):
            self._cleanup.callback(program.close)
            self._sanitized = program

    def sanitize(self) -> None:
        # Without its file it reads nothing, and what it then does is beside the point.
        if self._sanitized and not self._has_named("reads-a-file"):
            cases = [self.shown.case] if self.shown else FIXED
            self._add(sanitizers.first_fault(self._sanitized, self._trial, cases))

    def run(self) -> None:
        if not (first := self.shown):
            return
        plain = Inquiry(self._trial, self._judgement.attempts)
        habit = optional(partial(habits.reads_a_file, plain, first, self._cleanup))
        if habit:
            self._name("reads-a-file", line=habit.line)
        elif self._judgement.unsteady:
            return  # answers that vary are no evidence
        inquiry = habit.inquiry if habit else plain
        failure = inquiry and self._gather(inquiry, first)
        if inquiry and failure:
            self._diagnose(inquiry, failure)
        else:
            self._show(shrink(first, Inquiry(self._trial, self._judgement.attempts)))

    def _gather(self, inquiry: Inquiry, first: Attempt) -> Attempt | None:
        """The failure to explain: the first one, or the first behind its habits."""
        evidence, budget = suite(EVIDENCE_CASES, seed=self._seed), Budget(EVIDENCE_SECONDS)
        inquiry.ask(evidence[:FIRST_QUESTIONS], budget)
        # One that has given the same answer to all of those, or none, has no more to show.
        said = {a.run.output if habits.prints_more(a) else a.answer for a in inquiry.seen.values()}
        if len(said) > 1:
            inquiry.ask([*self._cases, *evidence], budget)
        attempts = list(inquiry.seen.values())
        if not inquiry.trial.runner.call and any(map(habits.prints_more, attempts)):
            self._name("extra-output")
            inquiry.read_by(habits.reading_past_extra_output(attempts))
        if not self.findings:
            return first
        if not inquiry.failures():
            inquiry.settle_time_outs(self._cases)
        seen = [inquiry.seen[case] for case in self._cases if case in inquiry.seen]
        if cut_off := sum(attempt.run.ending == "flood" for attempt in seen):
            self._add(("cut_off", {"count": cut_off}))
        failures = inquiry.failures() or [a for a in seen if a.verdict in OVER_A_LIMIT]
        passed = sum(attempt.verdict == "AC" for attempt in seen)
        if passed and not failures:
            self._add(
                ("passes_all" if passed == len(self._cases) else "passes_some", {"count": passed})
            )
        return failures[0] if failures else None

    def _diagnose(self, inquiry: Inquiry, failure: Attempt) -> None:
        has_a_habit, constant = bool(self.findings), same_answer(inquiry)
        if constant is not None:
            if not has_a_habit:
                self._name("same-answer", answer=constant)
            smallest = shrink(failure, inquiry)
            if self._show(smallest, inquiry if has_a_habit else None):
                sighting = optional(partial(watch, inquiry, smallest))
                self.findings += sighting.findings if sighting else []
            return
        lineup = Lineup(inquiry)
        optional(partial(lineup.question, Budget(QUESTION_SECONDS)))
        passing = sum(attempt.verdict == "AC" for attempt in inquiry.seen.values())
        if not lineup.suspects and passing < len(inquiry.seen) / 3:
            inquiry.ask(SIMPLE_GAMES, Budget(QUESTION_SECONDS, over_a_limit=2))
        independent = len(inquiry.failures())
        if lineup.suspects and failure.answer is not None:
            # The mistakes explain every wrong answer, so the smallest is the best example.
            wrong = (attempt for attempt in inquiry.answered() if attempt.verdict == "WA")
            failure = min(wrong, key=lambda attempt: size(attempt.case))
        smallest = shrink(failure, inquiry)
        if self._show(smallest, inquiry if has_a_habit else None):
            failure = smallest
        elif any(kind in ("varies", "keeps_state") for kind, _ in self.findings):
            return
        is_shown = self.shown is not None and failure.case == self.shown.case
        sighting = optional(partial(watch, inquiry, failure)) if is_shown else None
        suspects = _matching(optional(lineup.convicted) or [], failure.case, sighting)
        for name in suspects[0].names if suspects else ():
            hides = all(suspect.quirks.apple_hides_body for suspect in suspects)
            through = hides and name == "apple-not-removed"
            self._name(name, compared=len(inquiry.answered()), passes_through=through)
        if not suspects:
            budget = Budget(QUESTION_SECONDS, over_a_limit=1)
            self.findings += optional(partial(clues, inquiry, independent, budget)) or []
        seen = sighting.findings if sighting else []
        if suspects and is_shown and failure.answer is not None and "parting" not in dict(seen):
            games = [play(failure.case, suspect.quirks) for suspect in suspects]
            if len(parts := {parting(failure.case, game) for game in games}) == 1 and (
                part := parts.pop()
            ):
                seen = findings(part, games[0])
        self.findings += seen

    def _show(self, failure: Attempt, behind: Inquiry | None = None) -> bool:
        """Shows its case instead, if that fails again as a judge would run it."""
        first = self.shown
        assert first
        again = first if failure.case == first.case else self._trial.plainly(failure.case)
        if behind:
            if again.verdict == "AC":
                return False
            seen = {"verdict": failure.verdict, "answer": failure.answer, "line": failure.run.line}
            self._add(("behind", seen | {"error": failure.run.error}))
        elif failure.verdict in OVER_A_LIMIT and again.verdict != failure.verdict:
            return False  # it only needed the whole time
        elif unsteady := self._trial.unsteadiness(failure, again, self._judgement.attempts[:3]):
            self._add(unsteady)
            return False
        self.shown = again
        return True

    def _name(self, name: str, **details: object) -> None:
        self._add(("mistake", {"name": name, **details}))

    def _has_named(self, name: str) -> bool:
        return any(kind == "mistake" and values["name"] == name for kind, values in self.findings)

    def _add(self, finding: Finding | None) -> None:
        self.findings += [finding] if finding else []


def _matching(suspects: list[Suspect], case: Case, sighting: Sighting | None) -> list[Suspect]:
    """Less those that give its answers, but whose head goes where its own was not seen to."""

    def goes_the_same_way(suspect: Suspect) -> bool:
        pairs = zip(play(case, suspect.quirks), sighting.moments if sighting else [], strict=False)
        return all(modelled.head == seen.head for modelled, seen in pairs)

    return list(filter(goes_the_same_way, suspects))
