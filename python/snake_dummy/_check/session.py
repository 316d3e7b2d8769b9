"""What `check` and `grade` share: their options, and taking solutions through to reports."""

import numbers
import os
import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from snake_dummy._check import languages
from snake_dummy._check.judge import Judgement, judge
from snake_dummy._check.languages.building import CannotRun, CompileError
from snake_dummy._check.languages.edits import Change
from snake_dummy._check.languages.language import Code, Language, Repair
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.starting import keeping_exit_statuses
from snake_dummy._check.process.verdicts import Attempt, actual, start_of
from snake_dummy._check.process.workspace import Workspace
from snake_dummy._check.report.data import NOT_RUN, Mark
from snake_dummy._check.report.findings import (
    CalledAsFunction,
    Failure,
    Finding,
    Fix,
    Listing,
    LogicPassed,
    Named,
    NotCompiled,
    NotConfined,
    NotRun,
    OddSpaces,
    PassesAll,
    ReadsNoInput,
    WithoutHabits,
    last,
)
from snake_dummy._check.report.findings.ranking import ranked
from snake_dummy._check.report.report import Report
from snake_dummy._check.solution.confinement import denial_in, files_among, sandbox_for
from snake_dummy._check.solution.loading import code_of, subject_of
from snake_dummy._check.solution.program import try_tools
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case
from snake_dummy._support.interrupts import HeldInterrupts
from snake_dummy._support.messages import printable
from snake_dummy._support.progress import Progress, progress_bar
from snake_dummy._support.workers import count_workers, whole_number
from snake_dummy._words import Words

MOST_REPAIRS = 4  # a source seldom has more local habits, and each costs a build
ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")  # as copied from a web page
MARK_LENGTH = 200  # characters kept of each run's output


@dataclass(frozen=True)
class Settings:
    count: int
    seed: int
    limits: Limits
    lang: str
    workers: int
    progress: bool
    sandbox: bool | None
    private: tuple[Path, ...] = ()  # such as the class and its results, which no solution may read
    is_a_grading: bool = False  # then even one solution may be a stranger's
    explain: bool = True
    every_case: bool = False  # rather than stop at the first failure
    only_given_cases: bool = False  # it is asked no other, not even to shrink a failure


def settings(
    count: int = 200,
    seed: int = 0,
    timeout: float = 2.0,
    memory: int = 1024,
    lang: str = "en",
    workers: int = -1,
    progress: bool = False,
    sandbox: bool | None = None,
) -> Settings:
    if sandbox is not None and not isinstance(sandbox, bool):
        raise TypeError(f"sandbox: expected None, True or False, not {sandbox!r}")
    if (count := whole_number("count", count)) < 1:
        raise ValueError(f"count: use 1 or more, not {count}")
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout: expected a number of seconds, not {timeout!r}")
    if not float(timeout) > 0:
        raise ValueError(f"timeout: use more than 0 seconds, not {timeout}")
    if (memory := whole_number("memory", memory)) < 1:
        raise ValueError(f"memory: use 1 MB or more, not {memory}")
    limits = Limits(float(timeout), memory)
    seed = whole_number("seed", seed)
    workers = count_workers(workers)
    return Settings(count, seed, limits, Words(lang).lang, workers, bool(progress), sandbox)


def with_private_paths(options: Settings, *paths: object) -> Settings:
    """Gives options under which no solution may read these. What is no path is ignored."""
    given = (Path(path) for path in paths if isinstance(path, str | os.PathLike))
    return replace(options, private=(*options.private, *given))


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
    """Calls `finished` for each solution as it ends, in any order and from any thread.

    An interrupt stops every run, and is raised here once all has been tidied up.
    """
    total = len(solutions) * len(cases)
    words = Words(options.lang)
    is_ones_own = len(solutions) == 1 and not options.is_a_grading
    sandbox, notice = sandbox_for(
        solutions.values(), options.sandbox, options.private, is_ones_own, words
    )
    with (
        HeldInterrupts() as interrupts,
        keeping_exit_statuses(),
        closing(Workspace(interrupts, sandbox)) as workspace,
        progress_bar(options.progress, total, leave=False) as bar,
    ):
        session = Session(cases, options, workspace, files_among(solutions.values()), notice)

        def job(name: Hashable) -> None:
            label = f" {start_of(printable(str(name)), 24)}" if len(solutions) > 1 else ""
            share = ShareOfBar(bar, words, label)
            result = session.result(solutions[name], share)
            share.reached(len(cases))
            finished(name, result)

        programs = [partial(job, name) for name in solutions if not callable(solutions[name])]
        functions = [partial(job, name) for name in solutions if callable(solutions[name])]
        session.scheduler.run(programs, in_this_thread=functions)
        interrupts.raise_if_one_has_come()
        bar.say(words("progress.done"))


@dataclass
class ShareOfBar:
    """One solution's part of the progress bar."""

    bar: Progress
    words: Words
    label: str
    counted: int = 0

    def say(self, doing: str) -> None:
        self.bar.say(self.words(f"progress.{doing}") + self.label)

    def reached(self, count: int) -> None:
        if count > self.counted:
            self.bar(count - self.counted)
            self.counted = count


class Session:
    """One call of `check` or `grade`. It builds, judges and explains each solution."""

    def __init__(
        self,
        cases: list[Case],
        options: Settings,
        workspace: Workspace,
        files: frozenset[Path],
        notice: NotConfined | None,
    ) -> None:
        self._files = files
        self._notice = notice
        self.scheduler = Scheduler(options.workers, workspace.stopping)
        self._cases = cases
        self._options = options
        self._workspace = workspace
        self._words = Words(options.lang)
        self._try_tools = cache(partial(try_tools, scheduler=self.scheduler, workspace=workspace))

    def result(self, solution: Any, share: ShareOfBar) -> Result:
        share.say("preparing")
        try:
            if not (code := code_of(solution)):
                return self._judged(solution, share)
            if self._options.is_a_grading and code.folder and not code.text.strip():
                raise CannotRun(ValueError, "empty", name=code.name)
            result = self._of_code(replace(code, others=self._files), share)
            if not self._notice:
                return result
            findings = [*result.report._findings, self._notice]
            return result._replace(report=self._with(findings, result.report))
        except CannotRun as refusal:
            report = Report(NOT_RUN, 0, actual=start_of(refusal.render(self._words)))
            return Result(self._with([NotRun()], report), [], refusal.error)

    def _of_code(self, code: Code, share: ShareOfBar) -> Result:
        try:
            return self._judged(code, share)
        except CompileError as error:
            if code.is_unsaid and (other := languages.called(code.language.or_else)):
                with suppress(CompileError, CannotRun):
                    name = re.sub(
                        rf"\.{code.language.suffixes[0]}$", f".{other.suffixes[0]}", code.name
                    )
                    return self._judged(replace(code, language=other, name=name), share)
            return self._not_compiled(code, error, share)

    def _judged(self, solution: Any, share: ShareOfBar, is_repaired: bool = False) -> Result:
        options = self._options
        with closing(
            subject_of(solution, options.limits, self.scheduler, self._workspace)
        ) as subject:
            share.say("running")
            if options.only_given_cases:
                subject.drop_host()
            judgement = judge(subject, self._cases, options.every_case, share.reached)
            failure = judgement.failure
            crashes_at_once = failure and failure.verdict == "RE" and judgement.position == 1
            if failure and crashes_at_once and failure.run.line is None:
                self._rule_out_the_tools(subject.language)
            findings: list[Finding] = [*filter(None, [judgement.varies])]
            shown = failure
            has_more_to_show = is_repaired or (subject.language and subject.language.sanitizer)
            if failure or (options.explain and has_more_to_show):
                share.say("explaining" if failure else "finishing")
                found, shown = self._explained(subject, judgement)
                findings += found
            findings += [*subject.findings, subject.listing]
        marks = [
            Mark(a.verdict, _brief(actual(a, subject.limits, self._words), a), a.run.seconds)
            for a in (judgement.attempts if options.every_case else [])
        ]
        if not (failure and shown):
            return Result(self._with(findings, Report("AC", len(self._cases))), marks)
        called = last(findings, CalledAsFunction)
        # A function that never answers may be a helper, and the error then only comes of our call.
        if called and called.is_a_guess and failure.verdict == "RE" and not subject.has_answered:
            findings.append(ReadsNoInput(called.call))
        if is_repaired and not any(role in ("habit", "aside") for role, _ in ranked(findings)):
            findings.append(WithoutHabits.of(shown))
        findings.append(_failure(shown, judgement, subject))
        said = actual(shown, subject.limits, self._words)
        if self._workspace.sandbox and subject.language and shown.verdict == "RE":
            findings += denial_in(said, shown.run.ending)
        report = Report(
            shown.verdict, judgement.position, shown.case, shown.case.outcome().time, said
        )
        return Result(self._with(findings, report), marks)

    def _explained(
        self, subject: Subject, judgement: Judgement
    ) -> tuple[list[Finding], Attempt | None]:
        from snake_dummy._check import explain  # which takes 0.1 s to load

        judged = explain.Judged(subject, judgement, self._cases, self._options.seed)
        if self._options.only_given_cases:
            return explain.on_its_failure_alone(judged)
        if not self._options.explain:
            return explain.only_score(judged)
        return explain.explain(judged, scores=self._options.is_a_grading)

    def _not_compiled(self, code: Code, error: CompileError, share: ShareOfBar) -> Result:
        """Reports CE, and how it does with its habits repaired if it then builds."""
        if error.line is None and error.values["said"]:
            self._rule_out_the_tools(code.language)
        report = Report("CE", 0, actual=start_of(error.render(self._words)))
        findings = denial_in(str(error)) if self._workspace.sandbox else []
        repaired = code
        complaint = error
        for _ in range(MOST_REPAIRS):
            repair = _with_plain_spaces(repaired, complaint) or repaired.language.repair(
                repaired, str(complaint)
            )
            if not repair or repair.habit in findings:
                break
            repaired = replace(
                repaired.edited(repair.edit), language=repair.language or repaired.language
            )
            findings.append(repair.habit)
            try:
                behind, marks, _ = self._judged(repaired, share, is_repaired=True)
            except CompileError as next_error:
                complaint = next_error
                continue
            except CannotRun:  # there is a compiler for C, but none for C++
                break
            if len(marks) == len(self._cases):
                findings.append(LogicPassed(sum(mark.verdict == "AC" for mark in marks)))
            if behind.passed:
                findings.append(PassesAll(len(self._cases)))
            # No diff gives a file another name.
            dropped = (Failure, Listing, *[Fix] * (repaired.language is not code.language))
            findings += [f for f in behind._findings if not isinstance(f, dropped)]
            report = replace(report, case=behind.case, expected=behind.expected)
            break
        return Result(
            self._with([*findings, NotCompiled(error.line), Listing(code.text)], report), []
        )

    def _rule_out_the_tools(self, language: Language | None) -> None:
        """Raises if the tools are broken, as a failure that points to no line may be theirs."""
        if language and (refusal := self._try_tools(language)):
            raise refusal

    def _with(self, findings: list[Finding], report: Report) -> Report:
        mistake = next((finding.name for finding in findings if isinstance(finding, Named)), None)
        return replace(report, mistake=mistake, _findings=tuple(findings), _lang=self._options.lang)


def _with_plain_spaces(code: Code, error: CompileError) -> Repair | None:
    """Replaces odd spaces, if the refused line has any outside its comments and strings."""
    odd = [found.start() for found in ODD_SPACE.finditer(code.text)]
    odd = [at for at in odd if code.syntax.is_code(at)]
    if not error.line or error.line not in map(code.syntax.line_at, odd):
        return None
    return Repair(OddSpaces(error.line), tuple(Change(at, at + 1, " ") for at in odd))


def _failure(shown: Attempt, judgement: Judgement, subject: Subject) -> Failure:
    run = shown.run
    return Failure(
        shrunk=judgement.failure is not None and shown.case != judgement.failure.case,
        call=subject.call,
        is_number=shown.answer is not None,
        flooded=run.ending == "flood",
        line=run.line,
        error=run.error,
        output=start_of(run.output) if shown.verdict != "WA" else "",
        errors=run.errors if shown.verdict != "RE" else "",
        limits=(run.allowed or subject.limits.seconds, subject.limits.megabytes),
        answers_others=subject.has_answered,
        elsewhere=run.elsewhere,
    )


def _brief(text: str, attempt: Attempt) -> str:
    """An error's last lines say the most."""
    if attempt.verdict == "RE" and len(text) > MARK_LENGTH:
        return f"...{text[-MARK_LENGTH:]}"
    return start_of(text, MARK_LENGTH)
