"""Asking a failed solution more cases, within a budget, and remembering what it said."""

from collections.abc import Callable, Iterable

from snake_dummy._check.judge import Trial
from snake_dummy._check.program import Program
from snake_dummy._check.run.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._native import Case

UNCHARGED = 0.025  # seconds of a run, which a busy machine may add
SLOW_TO_START = ("java", "kt", "js")


class Budget:
    """The seconds are the solution's own, and only a slow one comes near them."""

    def __init__(self, seconds: float, runs: int = 10**6, over_a_limit: int = 6) -> None:
        self.seconds, self.runs, self.over_a_limit = seconds, runs, over_a_limit
        self._floods = 6  # more than there are other runs

    def charge(self, attempt: Attempt) -> None:
        self.seconds -= max(0, attempt.run.seconds - UNCHARGED)
        self.runs -= 1
        self.over_a_limit -= attempt.verdict in OVER_A_LIMIT
        self._floods += -1 if attempt.run.ending == "flood" else 1

    @property
    def spent(self) -> bool:
        return min(self.seconds, self.runs, self.over_a_limit, self._floods) <= 0


class Inquiry:
    def __init__(self, trial: Trial, known: Iterable[Attempt] = ()) -> None:
        self.trial = trial
        self.seen = {attempt.case: attempt for attempt in known}
        self.reading: Callable[[Attempt], Attempt] = lambda attempt: attempt
        # A question gets less time than a case. So a time-out here is no failure, only no answer.
        code = trial.runner.code if isinstance(trial.runner, Program) else None
        least = 0.6 if trial.is_program and (not code or code.language in SLOW_TO_START) else 0.12
        ended = [a.run.seconds for a in self.seen.values() if a.verdict not in OVER_A_LIMIT]
        patience = max(least, 4 * max(ended, default=0.1 if not self.seen else 0))
        self.limits = trial.limits._replace(seconds=min(trial.limits.seconds, patience))

    def read_by(self, reading: Callable[[Attempt], Attempt]) -> None:
        self.reading = reading
        self.seen = {case: reading(attempt) for case, attempt in self.seen.items()}

    def ask(
        self,
        cases: Iterable[Case],
        budget: Budget,
        until: Callable[[Attempt], bool] = lambda attempt: False,
    ) -> Attempt | None:
        """Asks those that it has not asked before, up to the first whose answer meets `until`."""
        found: list[Attempt] = []

        def note(attempt: Attempt) -> bool:
            attempt = self.seen[attempt.case] = self.reading(attempt)
            budget.charge(attempt)
            found.extend([attempt] if until(attempt) else [])
            return bool(found) or budget.spent

        new = []
        for case in dict.fromkeys(cases):
            if case not in self.seen:
                new.append(case)
            elif until(known := self.seen[case]):
                break
        else:
            known = None
        self.trial.attempts([] if budget.spent else new, note, self.limits)
        return found[0] if found else known

    def settle_time_outs(self, cases: list[Case]) -> None:
        """Gives those that had no answer the whole time, up to the first that fails."""
        slow = [case for case in cases if case in self.seen and self.seen[case].verdict == "TLE"]
        if not slow:
            return
        for case in slow:
            del self.seen[case]
        short, self.limits = self.limits, self.trial.limits
        self.ask(cases, Budget(10), lambda a: a.verdict != "AC" and a.run.ending != "flood")
        self.limits = short

    def answered(self) -> list[Attempt]:
        return [attempt for attempt in self.seen.values() if attempt.answer is not None]

    def failures(self) -> list[Attempt]:
        """Those that are certain: no time-out, and no run that was cut off."""
        failed = (a for a in self.seen.values() if a.verdict in ("WA", "RE"))
        return [attempt for attempt in failed if attempt.run.ending == "exit"]
