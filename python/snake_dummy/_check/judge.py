"""One solution on trial: its attempts at cases, and its first failure that can be repeated."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from snake_dummy._check.function import JUDGES_LIMIT, Function
from snake_dummy._check.program import Program
from snake_dummy._check.run.record import Cancelled, Finding, Limits, Runner
from snake_dummy._check.run.scheduler import Scheduler
from snake_dummy._check.run.verdicts import OVER_A_LIMIT, Attempt, judged
from snake_dummy._native import Case

MOST_OVER_A_LIMIT = 3  # after which the rest of a solution's cases are skipped
ASKED_AGAIN = 20  # of a function's earlier cases, to see whether its answers have changed


class Judgement(NamedTuple):
    attempts: list[Attempt]  # in the cases' order, as far as they were run
    failure: Attempt | None = None
    position: int = 0  # of the failure, from 1
    unsteady: Finding | None = None  # how its answers vary, if they do


class Trial:
    def __init__(self, runner: Runner, limits: Limits, scheduler: Scheduler) -> None:
        self.runner, self.limits, self.scheduler = runner, limits, scheduler
        self.is_program = isinstance(runner, Program)
        if not self.is_program:
            self.limits = limits._replace(seconds=max(limits.seconds, JUDGES_LIMIT))

    def attempts(
        self,
        cases: Sequence[Case],
        until: Callable[[Attempt], bool] = lambda attempt: False,
        limits: Limits | None = None,
    ) -> list[Attempt]:
        def attempt(case: Case, cancelled: Cancelled) -> Attempt:
            return judged(case, self.runner.run(case, limits or self.limits, cancelled))

        return self.scheduler.map(attempt, cases, until, shared=self.is_program)

    def plainly(self, case: Case) -> Attempt:
        run = self.runner.run_plainly(case, self.limits, self.scheduler.stopping.is_set)
        return judged(case, run)

    def judge(
        self, cases: list[Case], to_the_end: bool, reached: Callable[[int], None]
    ) -> Judgement:
        """`reached` is told how many of the cases are done."""
        done: list[Attempt] = []

        def fails(attempt: Attempt) -> bool:
            done.append(attempt)
            reached(len(done))
            return attempt.verdict != "AC"

        while len(done) < len(cases):
            self.attempts(cases[len(done) :], fails)
            first = done[-1]
            if first.verdict == "AC":
                break
            again = first if first.run.repeated else self.plainly(first.case)
            if again.agrees_with(first) or first.verdict in OVER_A_LIMIT:
                done[-1] = again
            elif self._blames_the_host(first):
                done.clear()
                continue
            if done[-1].verdict == "AC":
                continue
            unsteady = self.unsteadiness(done[-1], again, done[:-1])
            judgement = Judgement(done, done[-1], len(done), unsteady)
            over = int(done[-1].verdict in OVER_A_LIMIT)

            def has_had_enough(attempt: Attempt) -> bool:
                nonlocal over
                over += fails(attempt) and attempt.verdict in OVER_A_LIMIT
                return over >= MOST_OVER_A_LIMIT

            self.attempts(cases[len(done) :] if to_the_end else [], has_had_enough)
            return judgement
        return Judgement(done)

    def unsteadiness(
        self, first: Attempt, again: Attempt, earlier: list[Attempt]
    ) -> Finding | None:
        """Whether a failure, and its repeat, show that the answer depends on more than the case."""
        if isinstance(self.runner, Function) and first.verdict not in OVER_A_LIMIT:
            fresh = self.runner.run_afresh(first.case, self.limits)
            if fresh and judged(first.case, fresh).verdict == "AC" and again.verdict != "AC":
                return "keeps_state", {}
            for attempt in earlier[:ASKED_AGAIN]:
                if not self.plainly(attempt.case).agrees_with(attempt):
                    return "keeps_state", {}
        if again.agrees_with(first):
            return None
        return ("varies" if self.is_program else "keeps_state"), {}

    def _blames_the_host(self, first: Attempt) -> bool:
        """After a plain run has disagreed: if it does, the whole solution goes to plain ones."""
        runner = self.runner
        if not (isinstance(runner, Program) and runner.quick):
            return False
        # Forks share nothing, so if two of them differ, that is the solution's doing.
        forks = runner.code is not None and runner.code.language == "py"
        runner.quick = forks and not self.attempts([first.case])[0].agrees_with(first)
        return not runner.quick
