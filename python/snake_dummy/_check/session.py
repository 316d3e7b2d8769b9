"""What `check` and `grade` share: their options, and taking solutions through to reports."""

import numbers
from collections.abc import Callable, Hashable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from snake_dummy._check.explain.explain import explain
from snake_dummy._check.judge import Trial
from snake_dummy._check.report.record import Mark
from snake_dummy._check.report.report import Report
from snake_dummy._check.run.record import CompileError, Finding, Limits
from snake_dummy._check.run.scheduler import Scheduler
from snake_dummy._check.run.verdicts import Attempt, actual, start_of
from snake_dummy._check.run.workspace import Workspace
from snake_dummy._check.solution import code_of, prepare
from snake_dummy._messages import describe, printable
from snake_dummy._native import Case
from snake_dummy._words import Words
from snake_dummy._work import Progress, count_workers, progress_bar, whole_number

MARK_LENGTH = 200  # characters kept of each run's output


@dataclass(frozen=True)
class Settings:
    count: int
    seed: int
    limits: Limits
    lang: str
    workers: int
    progress: bool
    explain: bool = True
    every_case: bool = False  # rather than stop at the first failure


def settings(
    count: int = 200,
    seed: int = 0,
    timeout: float = 2.0,
    memory: int = 1024,
    lang: str = "en",
    workers: int = -1,
    progress: bool = False,
) -> Settings:
    if (count := whole_number("count", count)) < 1:
        raise ValueError(f"count: use 1 or more, not {count}")
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout: expected a number of seconds, not {timeout!r}")
    if not float(timeout) > 0:
        raise ValueError(f"timeout: use more than 0 seconds, not {timeout}")
    if (memory := whole_number("memory", memory)) < 1:
        raise ValueError(f"memory: use 1 MB or more, not {memory}")
    limits, seed = Limits(float(timeout), memory), whole_number("seed", seed)
    return Settings(count, seed, limits, Words(lang).lang, count_workers(workers), bool(progress))


class Result(NamedTuple):
    report: Report
    marks: list[Mark]
    error: Exception | None = None  # why it could not be run at all


def examine(
    solutions: Mapping[Hashable, Any],
    cases: list[Case],
    options: Settings,
    finished: Callable[[Hashable, Result], None],
) -> None:
    """Calls `finished` for each solution as it ends, in any order and from any thread."""
    total = len(solutions) * len(cases)
    with closing(Workspace()) as workspace, progress_bar(options.progress, total, False) as bar:
        scheduler = Scheduler(options.workers, workspace.stopping)

        def job(name: Hashable) -> None:
            label = f" {start_of(printable(str(name)), 24)}"
            exam = Exam(cases, options, bar, label if len(solutions) > 1 else "")
            finished(name, exam.take(solutions[name], workspace, scheduler))

        programs = [partial(job, name) for name in solutions if not callable(solutions[name])]
        scheduler.run(programs, [partial(job, n) for n in solutions if callable(solutions[n])])
        bar.say(Words(options.lang)("progress.done"))


class Exam:
    def __init__(self, cases: list[Case], options: Settings, bar: Progress, label: str) -> None:
        self._cases, self._options, self._bar, self._label = cases, options, bar, label
        self._counted = 0

    def take(self, solution: Any, workspace: Workspace, scheduler: Scheduler) -> Result:
        options, listing = self._options, []
        try:
            self._say("preparing")
            code = code_of(solution)
            listing = [("listing", {"text": code.text, "first_line": 1})] if code else []
            with closing(prepare(solution, code, options.limits.megabytes, workspace)) as runner:
                return self._judge(Trial(runner, options.limits, scheduler))
        except CompileError as error:
            return self._not_run(str(error), [*error.findings, *listing])
        except (OSError, TypeError, ValueError) as error:
            return self._not_run(describe(error), [("cannot_run", {})])._replace(error=error)
        finally:
            self._reached(len(self._cases))

    def _judge(self, trial: Trial) -> Result:
        options, runner = self._options, trial.runner
        self._say("running")
        judgement = trial.judge(self._cases, options.every_case, self._reached)
        shown = judgement.failure
        findings: list[Finding] = []
        if options.explain:
            self._say("explaining" if shown else "finishing")
            shown, findings = explain(trial, judgement, self._cases, options.seed)
        findings += [*runner.warnings, *filter(None, [judgement.unsteady])]
        findings.append(("listing", runner.listing._asdict()))

        def said(attempt: Attempt) -> str:
            return actual(attempt, trial.limits, trial.is_program)

        marks = [
            Mark(attempt.verdict, _brief(said(attempt), attempt), attempt.run.seconds)
            for attempt in (judgement.attempts if options.every_case else [])
        ]
        if not (shown and judgement.failure):
            return Result(self._report(findings, "AC", len(self._cases)), marks)
        run = shown.run
        facts = {
            "shrunk": shown.case != judgement.failure.case,
            "call": runner.call,
            "is_number": shown.answer is not None,
            "flooded": run.ending == "flood",
            "line": run.line,
            "error": run.error,
            "output": start_of(run.output) if shown.verdict != "WA" else "",
            "errors": run.errors if shown.verdict != "RE" else "",
            "limits": tuple(trial.limits),
        }
        failure = shown.case, shown.case.outcome().time, said(shown)
        findings.append(("run", facts))
        return Result(self._report(findings, shown.verdict, judgement.position, *failure), marks)

    def _not_run(self, reason: str, findings: list[Finding]) -> Result:
        return Result(self._report(findings, "CE", 0, None, None, start_of(reason)), [])

    def _report(self, findings: list[Finding], *fields: Any) -> Report:
        mistake = next((values["name"] for kind, values in findings if kind == "mistake"), None)
        bare = Report(*fields)
        return replace(bare, mistake=mistake, _findings=tuple(findings), _lang=self._options.lang)

    def _say(self, doing: str) -> None:
        self._bar.say(Words(self._options.lang)(f"progress.{doing}") + self._label)

    def _reached(self, count: int) -> None:
        if count > self._counted:
            self._bar(count - self._counted)
            self._counted = count


def _brief(text: str, attempt: Attempt) -> str:
    """An error's last lines say the most."""
    if attempt.verdict == "RE" and len(text) > MARK_LENGTH:
        return f"...{text[-MARK_LENGTH:]}"
    return start_of(text, MARK_LENGTH)
