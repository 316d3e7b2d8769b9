"""A report's findings in words: what is wrong, the evidence, and what to do next."""

import re

from snake_dummy._check.report.data import ReportData
from snake_dummy._check.report.findings import (
    CalledAsFunction,
    Clue,
    ComparesByIdentity,
    Denied,
    Divergence,
    Failure,
    Finding,
    Fix,
    Habit,
    ItsGame,
    Listing,
    Mistake,
    NeverCalled,
    NotCompiled,
    NotRun,
    ReadsNoInput,
    Thrown,
    Undefined,
    WithoutApples,
    WithoutHabits,
)
from snake_dummy._check.report.findings.ranking import Role, ranked
from snake_dummy._native import Case
from snake_dummy._support.messages import escaped
from snake_dummy._words import Words

MOST_MARKED = 5  # lines of the source
IMPORT_ERROR = re.compile("ModuleNotFoundError|ImportError|Error: Cannot find module")
# The keys of the symptom and of the next step.
FAILURES = {
    "RE": ("crashed", "crash"),
    "TLE": ("too_slow", "loop"),
    "MLE": ("too_large", "growth"),
}


class Narrative:
    """Whatever comes from a solution has its control characters written out."""

    def __init__(self, data: ReportData, case_name: str = "") -> None:
        """`case_name` stands for the failing case's number."""
        self.data = data
        self._case_name = case_name
        self.words = Words(data._lang)
        self._found = data._found
        self._run, self._without_habits = self._found(Failure), self._found(WithoutHabits)
        seconds, megabytes = self._run.limits if self._run else (0, 0)
        self._limits = {"seconds": seconds, "megabytes": megabytes}
        self._told = ranked([*filter(self._applies, data._findings), *self._thrown()])
        self._habits, self._causes = self._with_role("habit"), self._with_role("cause")
        self._mistakes = self._with_role("mistake")
        self._denied, self.fix = self._found(Denied), self._found(Fix)
        self._evidence = [f for f in self._with_role("shown", "seen") if f is not self._denied]
        self.divergence = next(
            (f for f in self._with_role("shown") if isinstance(f, Divergence)), None
        )

    @property
    def has_only_a_habit(self) -> bool:
        return bool(self._habits) and not (self._without_habits or self._mistakes or self._evidence)

    @property
    def shows_the_game(self) -> bool:
        """A board and a table help only where the fault lies in how the game is played."""
        fails_to_import = any(IMPORT_ERROR.match(error.error) for error in self._thrown())
        return not (self.has_only_a_habit or self._causes or self._denied or fails_to_import)

    def headline(self) -> str:
        verdict = self.data.verdict
        count = self.data.cases_run
        if verdict == "AC":
            return self.words("headline.passed", count=count)
        if not self.data._has_run:
            return self.words("headline.not_compiled" if verdict == "CE" else "headline.cannot_run")
        meaning = self.words(f"verdict.{verdict}")
        if self._case_name:
            return self.words(
                "headline.failed_on", verdict=verdict, meaning=meaning, case=self._case_name
            )
        return self.words("headline.failed", verdict=verdict, meaning=meaning, count=count)

    def how_it_was_run(self) -> list[str]:
        said = list(map(self._render, self._with_role("notice")))
        if (called := self._found(CalledAsFunction)) and not self._found(ReadsNoInput):
            said.append(escaped(self.words("report.called", call=called.call)))
        return said

    def what_is_wrong(self, in_full: bool = True) -> list[str]:
        """Only what an experiment has shown."""
        said = [*self.data._notes, *map(self._render, self._habits)]
        if asides := self._with_role("aside"):
            said.append(" ".join(map(self._render, asides)))
        said += map(self._render, [*self._causes, *self._mistakes])
        said += self._sentences("shown", in_full)
        # What explains the failure leads, and what can be seen anyway follows it.
        symptom = self._symptom_said(is_explained=bool(said))
        said = [*said, *symptom] if self._mistakes else [*symptom, *said]
        if mistake := self._found(Mistake):
            key = "how_known_several" if len(self._mistakes) > 1 else "how_known"
            key = "how_known_partly" if mistake.with_others else key
            key = f"how_known_{mistake.among}" if mistake.among else key
            said.append(self.words(f"wrong.{key}", count=mistake.compared))
        return said

    def what_was_seen(self, in_full: bool = True) -> list[str]:
        return self._sentences("seen", in_full)

    def next_steps(self) -> list[str]:
        """Each comes from a finding that is told."""
        if self._found(NotRun):
            return []
        habits, causes, mistakes = (
            [f.advice(self.words) for f in found]
            for found in (self._habits, self._causes, self._mistakes)
        )
        return list(filter(None, [*habits, *(causes or self._steps_for_the_case()), *mistakes]))

    def note(self) -> str:
        """One line, for a table: why it failed or was not run, or its first warning."""
        said = self.what_is_wrong(in_full=False) or (
            self.warnings() if self.data.verdict == "AC" else []
        )
        is_just_a_wrong_number = self._run and self._symptom()[0] == "answer"
        if is_just_a_wrong_number and said == self._symptom_said(is_explained=False):
            said = self.what_was_seen(in_full=False) or said
        if said:  # a table has no case below it
            return said[0].replace(self.words("report.case_below"), self.words("report.its_case"))
        lines = escaped(self.data.actual or "", keep="\n").split("\n")
        return next((line for line in lines if "error" in line.lower()), lines[0]).strip()

    def warnings(self) -> list[str]:
        return [self._render(finding) for finding in self.data._findings if finding.warns]

    def other_warnings(self) -> list[str]:
        """The warnings, less those that `what_is_wrong` gives."""
        given = self.what_is_wrong()
        return [warning for warning in self.warnings() if warning not in given]

    def clue_in_brief(self) -> str | None:
        """The clue without its counts, so that it is the same for all who share it."""
        return next((f.in_brief(self.words) for f in self._evidence if isinstance(f, Clue)), None)

    def clue(self) -> str | None:
        found = (f for _, f in self._told if isinstance(f, Clue | WithoutApples))
        return " ".join(map(self._render, found)) or None

    def line(self) -> int | None:
        opened = (habit.line for habit in self._habits if isinstance(habit, Habit) and habit.line)
        return next(opened, None) or self._line_of_fault()

    def marked_lines(self) -> list[int]:
        """The lines that the sentences name. A list of many is left to its sentence."""
        others = [f for f in self.data._findings if f.warns or isinstance(f, NotCompiled)]
        named = [finding.lines_named() for finding in [*(f for _, f in self._told), *others]]
        lines = [*(self.fix.lines if self.fix else ()), self.line(), self._line_of_fault()]
        lines += [line for some in named if len(some) <= MOST_MARKED for line in some]
        return list(dict.fromkeys(filter(None, lines)))[:MOST_MARKED]

    def given(self, case: Case) -> tuple[str, str]:
        """The heading and the text of what the solution got."""
        shrunk = self._run.shrunk if self._run else True
        if call := self._run and self._run.call:
            heading = self.words("heading.shrunk_call" if shrunk else "heading.call")
            return heading, f"{call}({case.n}, {list(case.apples)}, {list(case.turns)})"
        return self.words("heading.shrunk" if shrunk else "heading.input"), str(case)

    def actual(self) -> str:
        key = {"TLE": "report.no_time", "MLE": "report.no_memory"}.get(self.data.verdict)
        if key and self._run:
            return self.words(key, **self._limits)
        return escaped(self.data.actual or self.words("report.nothing"), keep="\n\t")

    def streams(self) -> list[tuple[str, str]]:
        """Its answer on the case shown, and what else it wrote, each with a heading."""
        answer = [(self.words("heading.actual"), self.actual())] if self.data._has_run else []
        if not (run := self._run):
            return answer
        texts = {"output": run.output, "printed" if run.call else "errors": run.errors}
        return answer + [
            (self.words(f"heading.{key}"), escaped(text, keep="\n\t"))
            for key, text in texts.items()
            if text
        ]

    def early_answer(self) -> int | None:
        """The second that it answered, if that is before the end and nothing closer is known."""
        run = self._run
        actual = self.data.actual or ""
        answer = int(actual[:30]) if run and run.is_number and actual.isdecimal() else None
        if self._without_habits:  # the answer that the text speaks of
            answer = self._without_habits.answer
        is_early = answer is not None and 0 < answer < (self.data.expected or 0)
        return answer if is_early and not self.divergence else None

    def _applies(self, finding: Finding) -> bool:
        """Whether it bears on this verdict. If not, it is at most a warning."""
        if isinstance(finding, NeverCalled):
            return self.data.case is not None and not self.data.actual
        if isinstance(finding, Undefined):
            return self.data.case is not None and finding.role == "cause"
        return not finding.warns or self.data.verdict == "CE"

    def _with_role(self, *roles: Role) -> list[Finding]:
        return [finding for role, finding in self._told if role in roles]

    def _sentences(self, wanted: Role, in_full: bool) -> list[str]:
        said: list[str] = []
        is_wanted = False
        for role, finding in self._told:
            if role == "addition":
                if is_wanted and in_full:
                    said[-1] += f" {self._render(finding)}"
            elif is_wanted := role == wanted:
                said.append(
                    self._render(finding) if in_full else escaped(finding.in_brief(self.words))
                )
                if finding is self.divergence and self._answers_another_second():
                    said[-1] += " " + self.words("wrong.answers_otherwise", actual=self.data.actual)
        return said

    def _render(self, finding: Finding) -> str:
        return escaped(finding.render(self.words))

    def _symptom_said(self, is_explained: bool) -> list[str]:
        """The sentence of the symptom, unless it goes without saying."""
        if not self._run:
            return []
        symptom, _ = self._symptom()
        goes_without_saying = (
            (symptom == "answer" and is_explained)
            or (symptom == "crashed" and (self._thrown() or self._causes or self._denied))
            or (self._habits and symptom != "flooded")
        )
        values = {"actual": self.data.actual, "expected": self.data.expected} | self._limits
        return [] if goes_without_saying else [self.words(f"wrong.{symptom}", **values)]

    def _symptom(self) -> tuple[str, str]:
        """What is to be seen without any explaining, and the step that follows from it."""
        run = self._run
        verdict = self.data.verdict
        assert run
        if verdict != "WA":
            return FAILURES[verdict]
        if run.flooded:
            return "flooded", "flood"
        if run.is_number:
            return "answer", "compare"
        if self.data.actual in ("", "None") and run.answers_others:
            return "silent_here", "silent_here"
        if run.call:
            return "no_int", "return"
        if (listing := self._found(Listing)) and listing.is_blank:
            return "empty", "empty"
        return "no_number" if self.data.actual else "no_output", "print"

    def _steps_for_the_case(self) -> list[str | None]:
        """What to do about the failure shown, unless a habit or a mistake accounts for it."""
        behind = self._without_habits
        run = self._run
        if behind:
            step = FAILURES.get(behind.verdict, ("", "compare"))[1]
            is_a_number = behind.answer is not None
        elif run and not self._habits:
            step = self._symptom()[1]
            is_a_number = run.is_number
        else:
            return []
        # An error's own sentence has said where to look.
        if errors := [f for f in self._evidence if isinstance(f, Thrown | Undefined)]:
            return [errors[0].advice(self.words)]
        gives_up = any(
            isinstance(m, Mistake) and m.name.startswith("stops-") for m in self._mistakes
        )
        by_identity = [f for f in self._evidence if isinstance(f, ComparesByIdentity)]
        is_named = self._mistakes and (
            is_a_number or (gives_up and step in ("silent_here", "compare"))
        )
        if is_named or by_identity or self.fix or self._denied:  # so the cause is known
            return [finding.advice(self.words) for finding in by_identity]
        closest = [self._closest_advice("shown"), self._closest_advice("seen")]
        if step in ("silent_here", "return") or not (any(closest) or step == "compare"):
            return [self.words(f"next.{step}")]
        return closest

    def _closest_advice(self, role: Role) -> str | None:
        """The later its rank, the closer a finding points."""
        advice = map(self._advice, reversed(self._with_role(role)))
        return next(filter(None, advice), None)

    def _advice(self, finding: Finding) -> str | None:
        its_game = self._found(ItsGame)
        if finding is self.divergence and its_game and its_game.moves:  # as the table shows
            return self.words("next.that_second", second=finding.second)
        return finding.advice(self.words)

    def fix_lines(self) -> list[str]:
        """The fix's diff for a reader, without the two lines that name the file."""
        lines = self.fix.diff.replace("\r\n", "\n").split("\n")[2:-1] if self.fix else []
        return [escaped(line.replace("\ufeff", ""), keep="\t") for line in lines if line[0] != "\\"]

    def _answers_another_second(self) -> bool:
        """Whether its game is said to end at a second that it does not answer, with no word why."""
        part = self.divergence
        run = self._run
        if not (part and run and run.is_number and part.how in ("ends", "ends_at_once")):
            return False
        is_named = any(
            isinstance(m, Mistake) and m.name == "time-off-by-one" for m in self._mistakes
        )
        return self.data.actual != str(part.second) and not (is_named or self._without_habits)

    def _thrown(self) -> list[Thrown]:
        """The error of the run shown, unless it only comes of a habit."""
        run: Failure | WithoutHabits | None = self._without_habits
        habits = (
            f for role, f in ranked(self.data._findings) if role == "habit" and self._applies(f)
        )
        if not run and all(isinstance(h, Habit) and h.name == "extra-output" for h in habits):
            run = self._run
        return (
            [Thrown(run.line, run.error, run.elsewhere)]
            if run and (run.line or run.elsewhere)
            else []
        )

    def _line_of_fault(self) -> int | None:
        errors = (f for f in self._evidence if isinstance(f, Thrown | Undefined))
        return next((line for error in errors for line in error.lines_named()), None)
