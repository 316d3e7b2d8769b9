"""A report's findings in words: what is wrong, the evidence, and what to do next."""

from snake_dummy._check.findings import (
    Behind,
    CalledAsFunction,
    Failure,
    Finding,
    Habit,
    Listing,
    Mistake,
    NeverCalled,
    NotRun,
    Parting,
    ReadsNoInput,
    Role,
    Seen,
)
from snake_dummy._check.report.data import ReportData
from snake_dummy._messages import escaped
from snake_dummy._native import Case
from snake_dummy._words import Words

MOST_MARKED = 5  # lines of the source
# The keys of the symptom and of the next step.
FAILURES = {
    "RE": ("crashed", "crash"),
    "TLE": ("too_slow", "loop"),
    "MLE": ("too_large", "growth"),
}


class Narrative:
    """Whatever comes from a solution has its control characters written out."""

    def __init__(self, data: ReportData) -> None:
        self.data = data
        self.words = Words(data._lang)
        self._found = data._found
        self._run, self._behind = self._found(Failure), self._found(Behind)
        seconds, megabytes = self._run.limits if self._run else (0, 0)
        self._limits = {"seconds": seconds, "megabytes": megabytes}
        # One that only breaks the build elsewhere is just a warning here.
        self._habits = [f for f in self._with_role("habit") if not f.warns or data.verdict == "CE"]
        self._mistakes, self._causes = self._with_role("mistake"), self._with_role("cause")
        self._evidence = self._with_role("evidence", "addition") if data.case else []
        if data.actual:  # then it did print something
            self._evidence = [f for f in self._evidence if not isinstance(f, NeverCalled)]
        if self._causes:
            self._evidence = []
        part = self._found(Parting)
        self.parting = None if isinstance(part, Seen) or self._causes else part

    @property
    def has_only_a_habit(self) -> bool:
        return bool(self._habits) and not (self._behind or self._mistakes or self._evidence)

    @property
    def shows_the_game(self) -> bool:
        """A board and a table help only where the fault lies in how the game is played."""
        return not (self.has_only_a_habit or self._causes)

    def headline(self) -> str:
        verdict = self.data.verdict
        count = self.data.cases_run
        if verdict == "AC":
            return self.words("headline.passed", count=count)
        if not self.data._has_run:
            return self.words("headline.not_compiled" if verdict == "CE" else "headline.cannot_run")
        meaning = self.words(f"verdict.{verdict}")
        return self.words("headline.failed", verdict=verdict, meaning=meaning, count=count)

    def how_it_was_run(self) -> list[str]:
        said = list(map(self._says, self._with_role("notice")))
        if (called := self._found(CalledAsFunction)) and not self._found(ReadsNoInput):
            said.append(escaped(self.words("report.called", call=called.call)))
        return said

    def what_is_wrong(self, in_full: bool = True) -> list[str]:
        said = [*self.data._notes, *map(self._says, self._habits)]
        if asides := self._with_role("aside"):
            said.append(" ".join(map(self._says, asides)))
        said += map(self._says, [*self._causes, *self._mistakes])
        if (thrown := self._exception())[0]:
            said.append(self.words("wrong.thrown", line=thrown[0], error=escaped(thrown[1])))
        said += map(self._says, self._with_role("denial"))
        for finding in self._evidence:
            if finding.role != "addition":
                said.append(
                    self._says(finding) if in_full else escaped(finding.in_brief(self.words))
                )
            elif in_full:
                said[-1] += f" {self._says(finding)}"
            if finding is self.parting and self._answers_another_second():
                said[-1] += " " + self.words("wrong.answers_otherwise", actual=self.data.actual)
        # What explains the failure leads, and what can be seen anyway follows it.
        seen = self._what_is_seen(is_explained=bool(said))
        said = [*said, *seen] if self._mistakes else [*seen, *said]
        if mistake := self._found(Mistake):
            key = "how_known_several" if len(self._mistakes) > 1 else "how_known"
            key = "how_known_partly" if mistake.with_others else key
            said.append(self.words(f"wrong.{key}", count=mistake.compared))
        return said

    def next_steps(self) -> list[str]:
        """Each comes from a finding that `what_is_wrong` gives."""
        if self._found(NotRun):
            return []
        habits, causes, mistakes = (
            [f.advice(self.words) for f in found]
            for found in (self._habits, self._causes, self._mistakes)
        )
        return list(filter(None, [*habits, *(causes or [self._step_for_the_case()]), *mistakes]))

    def note(self) -> str:
        """One line, for a table: why it failed or was not run, or its first warning."""
        said = self.what_is_wrong(in_full=False) or (
            self.warnings() if self.data.verdict == "AC" else []
        )
        if said:  # a table has no case below it
            return said[0].replace(self.words("report.case_below"), self.words("report.its_case"))
        lines = escaped(self.data.actual or "", keep="\n").split("\n")
        return next((line for line in lines if "error" in line.lower()), lines[0]).strip()

    def warnings(self) -> list[str]:
        return [self._says(finding) for finding in self.data._findings if finding.warns]

    def other_warnings(self) -> list[str]:
        """The warnings, less those that `what_is_wrong` gives."""
        given = self.what_is_wrong()
        return [warning for warning in self.warnings() if warning not in given]

    def clue_in_brief(self) -> str | None:
        """The clue without its counts, so that it is the same for all who share it."""
        return next((f.in_brief(self.words) for f in self._evidence if f.kind == "clue"), None)

    def clue(self) -> str | None:
        found = (f for f in self._evidence if f.kind in ("clue", "without_apples"))
        return " ".join(map(self._says, found)) or None

    def line(self) -> int | None:
        opened = (habit.line for habit in self._habits if isinstance(habit, Habit) and habit.line)
        return next(opened, None) or self._line_of_fault()

    def marked_lines(self) -> list[int]:
        """The lines that the sentences name. A list of many is left to its sentence."""
        shown = [f for f in self.data._findings if f.role not in ("evidence", "addition")]
        named = [finding.lines_named() for finding in [*self._evidence, *shown]]
        lines = [self.line(), self._line_of_fault()]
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
        data = self.data
        if self.parting or not (run and run.is_number and (data.actual or "").isdecimal()):
            return None
        answer = int((data.actual or "")[:30])
        return answer if 0 < answer < (data.expected or 0) else None

    def _with_role(self, *roles: Role) -> list[Finding]:
        return [finding for finding in self.data._findings if finding.role in roles]

    def _says(self, finding: Finding) -> str:
        return escaped(finding.says(self.words))

    def _what_is_seen(self, is_explained: bool) -> list[str]:
        """The sentence of the symptom, unless it goes without saying."""
        if not self._run:
            return []
        symptom, _ = self._symptom()
        goes_without_saying = (
            (symptom == "answer" and is_explained)
            or (symptom == "crashed" and (self._exception()[0] or self._causes))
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

    def _step_for_the_case(self) -> str | None:
        """What to do about the failure shown, unless a habit or a mistake accounts for it."""
        behind = self._behind
        run = self._run
        if behind:
            step = FAILURES.get(behind.verdict, ("", "compare"))[1]
            is_a_number = behind.answer is not None
        elif run and not self._habits:
            step = self._symptom()[1]
            is_a_number = run.is_number
        else:
            return None
        gives_up = any(
            isinstance(m, Mistake) and m.name.startswith("stops-") for m in self._mistakes
        )
        if self._mistakes and (
            is_a_number
            or (gives_up and step in ("silent_here", "compare") and not self._line_of_fault())
        ):
            return None
        if self._line_of_fault():  # its sentence has said where to look
            return None
        # The later a step of the explanation, the closer it points.
        closest = next(filter(None, (f.advice(self.words) for f in reversed(self._evidence))), None)
        if step in ("silent_here", "return") or not (closest or step == "compare"):
            return self.words(f"next.{step}")
        return closest

    def _answers_another_second(self) -> bool:
        """Whether its game is said to end at a second that it does not answer, with no word why."""
        part = self.parting
        run = self._run
        if not (part and run and run.is_number and part.how in ("ends", "ends_at_once")):
            return False
        is_named = any(
            isinstance(m, Mistake) and m.name == "time-off-by-one" for m in self._mistakes
        )
        return self.data.actual != str(part.second) and not (is_named or self._behind)

    def _exception(self) -> tuple[int | None, str]:
        if self._causes:
            return None, ""
        if self._behind:
            return self._behind.line, self._behind.error
        is_the_habit = any(
            not isinstance(h, Habit) or h.name != "extra-output" for h in self._habits
        )
        return (self._run.line, self._run.error) if self._run and not is_the_habit else (None, "")

    def _line_of_fault(self) -> int | None:
        lines = (finding.line_of_fault() for finding in self._evidence)
        return self._exception()[0] or next(filter(None, lines), None)
