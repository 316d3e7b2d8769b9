"""Asking a failed solution more cases, within a budget, and remembering what it said."""

import logging
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar, TypeVarTuple

from snake_dummy._check.judge import Judgement
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.verdicts import OVER_A_LIMIT, Attempt
from snake_dummy._check.solution.subject import Subject, Until
from snake_dummy._native import Case

UNCHARGED = 0.025  # seconds of a run, which a busy machine may add
# A question gets this many times the solution's slowest answer so far, and at least the time that
# its process may need to start.
PATIENCE = 4
LEAST_SECONDS = 0.12
LEAST_IF_SLOW_TO_START = 0.6
QUESTION_SECONDS = 5  # the usual budget of a step

Reading = Callable[[Attempt], Attempt]
Given = TypeVarTuple("Given")
Found = TypeVar("Found")


class Judged(NamedTuple):
    """What an explanation starts from."""

    subject: Subject
    judgement: Judgement
    cases: list[Case]  # that it was judged on
    seed: int

    @property
    def failure(self) -> Attempt | None:
        return self.judgement.failure


def unless_it_fails(step: Callable[[*Given], Found], *given: *Given) -> Found | None:
    """A fault of ours in one step must not cost the user the verdict, nor the other steps."""
    try:
        return step(*given)
    except OSError:  # such as a full disk, which the user must hear of
        raise
    except Exception:
        step_failed(step.__name__)
        return None


def step_failed(name: str) -> None:
    logging.getLogger("snake_dummy").warning("%s was left out of a report", name, exc_info=True)


class Budget:
    """The seconds are the solution's own, and only a slow one comes near them.

    A run that passes a limit or floods its output is costly and tells little, so few are allowed.
    """

    def __init__(
        self, seconds: float = QUESTION_SECONDS, runs: int = 10**6, over_a_limit: int = 6
    ) -> None:
        self.seconds = seconds
        self.runs = runs
        self.over_a_limit = over_a_limit
        self._floods = 6  # more than there are other runs

    def charge(self, attempt: Attempt) -> None:
        self.seconds -= max(0, attempt.run.seconds - UNCHARGED)
        self.runs -= 1
        self.over_a_limit -= attempt.verdict in OVER_A_LIMIT
        self._floods += -1 if attempt.run.ending == "flood" else 1

    @property
    def spent(self) -> bool:
        return min(self.seconds, self.runs, self.over_a_limit, self._floods) <= 0


class Probe:
    """Asks a solution cases, and remembers its answers. `reading` says what each run counts as,
    such as only the last number that it printed.
    """

    def __init__(
        self,
        subject: Subject,
        known: Iterable[Attempt] = (),
        reading: Reading = lambda attempt: attempt,
    ) -> None:
        self.subject = subject
        self.reading = reading
        self.seen = {attempt.case: reading(attempt) for attempt in known}
        self.recorded: dict[Case, Attempt] = {}  # runs of its recorded copy
        # A question gets less time than a case. So a time-out here is no failure, only no answer.
        ended = [a.run.seconds for a in self.seen.values() if a.verdict not in OVER_A_LIMIT]
        least = LEAST_IF_SLOW_TO_START if subject.starts_slowly else LEAST_SECONDS
        seconds = max(least, PATIENCE * max(ended, default=0 if self.seen else 0.1))
        self.limits = subject.limits._replace(seconds=min(subject.limits.seconds, seconds))

    def ask(
        self,
        cases: Iterable[Case],
        budget: Budget,
        until: Until = lambda attempt: False,
        limits: Limits | None = None,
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
        self.subject.ask([] if budget.spent else new, note, limits or self.limits)
        return found[0] if found else known

    def ask_one(self, case: Case, budget: Budget) -> Attempt | None:
        """Gives its attempt at the case, or None if the budget is spent."""
        return self.ask([case], budget, lambda attempt: True)

    def settle_time_outs(self, cases: list[Case]) -> None:
        """Gives those that had no answer the whole time, up to the first that fails."""
        slow = [case for case in cases if case in self.seen and self.seen[case].verdict == "TLE"]
        for case in slow:
            del self.seen[case]
        if slow:
            self.ask(
                cases,
                Budget(10),
                lambda a: a.verdict != "AC" and a.run.ending != "flood",
                self.subject.limits,
            )

    def answered(self) -> list[Attempt]:
        return [attempt for attempt in self.seen.values() if attempt.answer is not None]

    def failures(self) -> list[Attempt]:
        """Gives the failures that are certain: no time-out, and no run that was cut off."""
        failed = (a for a in self.seen.values() if a.verdict in ("WA", "RE"))
        return [attempt for attempt in failed if attempt.run.ending == "exit"]
