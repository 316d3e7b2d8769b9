"""One solution on trial: its first failure, the evidence on why, and the smallest example."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, count, islice

from snake_dummy import Case, generate
from snake_dummy._check.diagnosis import Diagnosis
from snake_dummy._check.report import Report
from snake_dummy._check.shrink import shrink, size
from snake_dummy._check.solution import Attempt, Attempts
from snake_dummy._check.suite import SUITE
from snake_dummy._samples import SAMPLES

EVIDENCE_CASES = 200


class Trial:
    def __init__(self, attempts: Attempts, seed: int) -> None:
        self._attempts, self._seed = attempts, seed
        self._seen: dict[Case, Attempt] = {}
        self._diagnosis = Diagnosis()

    def run(self, own: list[Case], total: int, advance: Callable[[int], object]) -> Report:
        cases = islice(chain(own, self._standard_cases()), total)
        with closing(self._record(cases)) as attempts:
            for cases_run, attempt in enumerate(attempts, 1):
                advance(1)
                if attempt.verdict != "AC":
                    attempts.close()
                    return self._explain(attempt, cases_run)
        return Report("AC", total)

    def _standard_cases(self) -> Iterator[Case]:
        generated = (generate(100, seed=self._seed, start=start) for start in count(0, 100))
        return chain(SAMPLES, SUITE.values(), chain.from_iterable(generated))

    def _record(self, cases: Iterable[Case]) -> Generator[Attempt, None, None]:
        with closing(self._attempts(cases)) as attempts:
            for attempt in attempts:
                self._seen.setdefault(attempt.case, attempt)
                self._diagnosis.consider(attempt)
                yield attempt

    def _explain(self, failure: Attempt, cases_run: int) -> Report:
        if failure.verdict == "WA":
            self._gather_evidence()
            if self._diagnosis.suspects:
                # One mistake explains every failure, so the smallest is the best example.
                wrong = (attempt for attempt in self._seen.values() if attempt.verdict == "WA")
                failure = min(wrong, key=lambda attempt: size(attempt.case))
        case, verdict, actual, _, hint = shrink(failure, self._record)
        mistake, notes = self._diagnosis.conclude(case) if verdict == "WA" else (None, ())
        notes += (hint,) if hint else ()
        return Report(verdict, cases_run, case, case.outcome().time, actual, mistake, notes)

    def _gather_evidence(self) -> None:
        """Goes on until no mistake is left to suspect, or the cases run out."""
        # A solution that swaps the sides dies at once in other cases, and shows nothing more.
        mirrored = (
            Case(n, apples, [(second, "L" if letter == "D" else "D") for second, letter in turns])
            for n, apples, turns in islice(SUITE.values(), 30)
        )
        cases = chain(islice(self._standard_cases(), EVIDENCE_CASES), mirrored)
        with closing(self._record([case for case in cases if case not in self._seen])) as attempts:
            while self._diagnosis.suspects:
                if next(attempts, None) is None:
                    break
