"""A solution that can be asked cases. No caller needs to know whether it is a program or a
function.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from snake_dummy._check.languages.edits import Edit
from snake_dummy._check.languages.language import Code, Language
from snake_dummy._check.process.runs import Cancelled, Limits, Run
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.verdicts import Attempt, judged
from snake_dummy._check.report.findings import Finding, Listing
from snake_dummy._native import Case

Until = Callable[[Attempt], bool]


class Subject(ABC):
    """The methods that give another Subject give None where that cannot be arranged.

    Closing one closes all that were made from it, but for an edited copy, which closes itself.
    """

    language: Language | None = None  # None for a command
    code: Code | None = None  # where its source can be had
    listing = Listing()
    call: str | None = None  # its name, if it is a function of (n, apples, turns)
    findings: tuple[Finding, ...] = ()  # from building it
    starts_slowly = False
    any_thread = True  # may run it
    has_answered = False  # some case with a number

    def __init__(self, limits: Limits, scheduler: Scheduler) -> None:
        self.limits = limits
        self.scheduler = scheduler
        self._cleanup = ExitStack()

    def ask(
        self,
        cases: Sequence[Case],
        until: Until = lambda attempt: False,
        limits: Limits | None = None,
    ) -> list[Attempt]:
        """Runs the cases in the quickest faithful way, up to the first that meets `until`."""

        def attempt(case: Case, cancelled: Cancelled) -> Attempt:
            made = judged(case, self._run(case, limits or self.limits, cancelled))
            if made.answer is not None:
                self.has_answered = True
            return made

        return self.scheduler.map(attempt, cases, until, shared=self.any_thread)

    @abstractmethod
    def _run(self, case: Case, limits: Limits, cancelled: Cancelled) -> Run: ...

    def confirm(self, case: Case) -> Attempt:
        """Runs the case as a judge would, with no short cut."""
        return self.ask([case])[0]

    def drop_host(self) -> None:  # noqa: B027 - a function has none
        """Gives each further case a process of its own."""

    @abstractmethod
    def nondeterminism(
        self, first: Attempt, again: Attempt, earlier: list[Attempt]
    ) -> Finding | None:
        """Whether a failure, and its repeat, show that the answer depends on more than the case."""

    @contextmanager
    def edited(self, edit: Edit) -> Iterator[Subject | None]:
        """A copy with that edit of its `code`, which is closed when the trial ends."""
        copy = self._of_code(self.code.edited(edit)) if self.code else None
        try:
            yield copy
        finally:
            if copy:
                copy.close()

    @abstractmethod
    def _of_code(self, code: Code) -> Subject | None: ...

    def with_file(self, name: str, *, on_stdin: bool) -> Subject | None:
        """The solution, finding each case in the file `name` in its folder."""
        return None

    def recorded(self) -> Subject | None:
        """The solution, with the recorder's events in each run."""
        return None

    def sanitized(self) -> Subject | None:
        """The solution, built to stop at the first undefined behaviour."""
        return None

    def close(self) -> None:
        self._cleanup.close()
