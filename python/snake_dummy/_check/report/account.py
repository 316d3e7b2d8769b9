"""A record's findings in words: what is wrong, the evidence, and what to do next."""

from itertools import groupby
from typing import Any

from snake_dummy._check.report.record import Record
from snake_dummy._messages import escaped
from snake_dummy._native import Case
from snake_dummy._words import Words, sections

LAST_SECONDS = 5


class Account:
    """Whatever comes from a solution has its control characters written out."""

    def __init__(self, record: Record) -> None:
        self.record, self.words = record, Words(record._lang)
        self._found, self._run = record._found, record._found("run")
        self._mistakes = [values for kind, values in record._findings if kind == "mistake"]
        seconds, megabytes = self._run.get("limits", (0, 0))
        self._limits = {"seconds": seconds, "megabytes": megabytes}

    def headline(self) -> str:
        verdict, count = self.record.verdict, self.record.cases_run
        if verdict == "AC":
            return self.words("headline.passed", count=count)
        if verdict == "CE":
            cannot_run = any(kind == "cannot_run" for kind, _ in self.record._findings)
            return self.words("headline.cannot_run" if cannot_run else "headline.not_compiled")
        meaning = self.words(f"verdict.{verdict}")
        return self.words("headline.failed", verdict=verdict, meaning=meaning, count=count)

    def what_is_wrong(self) -> list[str]:
        if self.record.case is None or not self._run:
            return list(self.record._notes)
        habits = [mistake for mistake in self._mistakes if "compared" not in mistake]
        others = [mistake for mistake in self._mistakes if "compared" in mistake]
        said = [
            *map(self._mistake, habits),
            *self._apart_from_habits(),
            *map(self._mistake, others),
        ]
        evidence = self.clue() or self._said("straight")
        said += filter(None, [self._thrown(), self._fault(), evidence, self._parting()])
        if ran := self._found("ran"):
            said[-1] += " " + self.words("wrong.ran", **ran | {"lines": _ranges(ran["lines"])})
        if others:
            key = "wrong.how_known_several" if len(others) > 1 else "wrong.how_known"
            said.append(self.words(key, count=others[0]["compared"]))
        symptom, _ = self._symptom()
        is_plain = symptom in ("answer", "crashed") or (habits and symptom != "flooded")
        values = {"actual": self.record.actual, "expected": self.record.expected} | self._limits
        return said if said and is_plain else [self.words(f"wrong.{symptom}", **values), *said]

    def next_steps(self) -> list[str]:
        if self.record.verdict == "CE":
            return [self.words("next.compile")]
        if not self._run:
            return []
        steps = [
            self.words("fix.near-walls" if m.get("answer") == 1 else f"fix.{m['name']}")
            for m in self._mistakes
        ]
        if steps and (not self._found("behind") or "compared" in self._mistakes[-1]):
            return steps
        step, line = self._symptom()[1], self._line_of_fault()
        if line:
            step = "line"
        elif self._found("straight"):
            step = "straight"
        elif second := self._found("parting").get("second"):
            return [*steps, self.words("next.second", second=second)]
        elif steps or step == "compare":
            step = "clue" if self.clue() else "compare"
        return [*steps, self.words(f"next.{step}", line=line)]

    def warnings(self) -> list[str]:
        known = sections(self.words.lang)["warning"]
        found = (finding for finding in self.record._findings if finding[0] in known)
        return [escaped(self.words(f"warning.{kind}", **values)) for kind, values in found]

    def other_warnings(self) -> list[str]:
        """Less the one that `what_is_wrong` gives."""
        return [warning for warning in self.warnings() if warning != self._fault()]

    def clue(self) -> str | None:
        if not (clue := self._found("clue")):
            return None
        event = self.words(f"clue.{clue['event']}", bound=clue["bound"])
        said = [self.words("wrong.clue", **clue | {"event": event}), self._said("without_apples")]
        return " ".join(filter(None, said))

    def line(self) -> int | None:
        opened = (mistake["line"] for mistake in self._mistakes if mistake.get("line"))
        return next(opened, None) or self._line_of_fault()

    def given(self, case: Case) -> tuple[str, str]:
        """The heading and the text of what the solution got."""
        shrunk = self._run.get("shrunk", True)
        if call := self._run.get("call"):
            heading = self.words("heading.shrunk_call" if shrunk else "heading.call")
            return heading, f"{call}({case.n}, {list(case.apples)}, {list(case.turns)})"
        return self.words("heading.shrunk" if shrunk else "heading.input"), str(case)

    def actual(self) -> str:
        key = {"TLE": "report.no_time", "MLE": "report.no_memory"}.get(self.record.verdict)
        if key and self._run:
            return self.words(key, **self._limits)
        return escaped(self.record.actual or self.words("report.nothing"), keep="\n\t")

    def streams(self) -> list[tuple[str, str]]:
        """What it wrote besides `actual`."""
        headings = {"output": "output", "errors": "printed" if self._run.get("call") else "errors"}
        return [
            (self.words(f"heading.{heading}"), escaped(self._run[name], keep="\n\t"))
            for name, heading in headings.items()
            if self._run.get(name)
        ]

    def seconds(self, case: Case) -> tuple[list[list[str]], int]:
        """A table of the last seconds, and of those where the games part; and which row that is."""
        from snake_dummy._batch.trace import rows_of  # loads NumPy, which a pass never needs

        end, part = case.outcome().time, self._found("parting").get("second", 0)
        moves = self._found("its_game").get("moves", [])
        shown = {*range(max(0, end - LAST_SECONDS + 1), end + 1)}
        if part and part - 2 < min(shown):
            shown = {*range(max(0, part - 2), part + 1), end - 1, end}
        names = ["second", "head", "length", "event", *(["its_head", "its_length"] * bool(moves))]
        table, marked = [[self.words(f"column.{name}") for name in names]], -1
        for _, time, row, col, length, _, event, turn in rows_of(case, min(shown)):
            if time not in shown:
                table += [["..."] + [""] * (len(names) - 1)] * (time - 1 in shown)
                continue
            events = filter(None, [event and self.words(f"event.{event}"), turn])
            table.append([str(time), str((row, col)), str(length), ", ".join(events)])
            if moves:
                *cell, its_length = [(1, 1, 1), *moves][time] if time <= part else (0, 0, None)
                has_ended = time == part and self._found("parting")["how"] == "ends"
                head = self.words("board.ended") if has_ended else str(tuple(cell))
                table[-1] += [head * (time <= part), "" if has_ended else str(its_length or "")]
            marked = len(table) - 2 if part and time == part else marked
        return table, marked

    def _symptom(self) -> tuple[str, str]:
        """What is to be seen without any explaining, and the step that follows from it."""
        if self.record.verdict != "WA":
            symptoms = {"RE": ("crashed", "compare"), "TLE": ("too_slow", "loop")}
            return symptoms.get(self.record.verdict, ("too_large", "growth"))
        if self._run["flooded"]:
            return "flooded", "flood"
        if self._run["is_number"]:
            return "answer", "compare"
        if self._run["call"]:
            return "no_int", "return"
        return "no_number" if self.record.actual else "no_output", "print"

    def _said(self, kind: str) -> str | None:
        found = self._found(kind)
        return self.words(f"wrong.{kind}", **found) if found else None

    def _mistake(self, mistake: dict[str, Any]) -> str:
        does = [self.words(f"does.{mistake['name']}")]
        for key, detail in ("opened_at", "line"), ("passes_through", "passes_through"):
            does += [self.words(f"wrong.{key}", **mistake)] if mistake.get(detail) else []
        does += [self.words("wrong.always", **mistake)] if "answer" in mistake else []
        return self.words("wrong.named", does=" ".join(does), name=mistake["name"])

    def _apart_from_habits(self) -> list[str]:
        said = list(filter(None, map(self._said, ["passes_all", "passes_some", "cut_off"])))
        if behind := self._found("behind"):
            key = "wrong.behind_failure" if behind["answer"] is None else "wrong.behind_answer"
            said.append(
                self.words(key, meaning=self.words(f"verdict.{behind['verdict']}"), **behind)
            )
        return [" ".join(said)] if said else []

    def _exception(self) -> tuple[int | None, str]:
        if behind := self._found("behind"):
            return behind["line"], behind["error"]
        opens = any(mistake["name"] == "reads-a-file" for mistake in self._mistakes)
        return (None, "") if opens else (self._run.get("line"), self._run.get("error", ""))

    def _line_of_fault(self) -> int | None:
        return self._exception()[0] or (self._fault() and self._found("sanitizer")["line"]) or None

    def _thrown(self) -> str | None:
        line, error = self._exception()
        return self.words("wrong.thrown", line=line, error=escaped(error)) if line else None

    def _fault(self) -> str | None:
        found = self._found("sanitizer") if self._run else None
        return escaped(self.words("warning.sanitizer", **found)) if found else None

    def _parting(self) -> str | None:
        if not (part := self._found("parting") or self._found("seen")):
            return None
        if "head" not in part:
            return self.words(f"parting.{part['how']}", **part)
        value = part["value"]
        if value != part["held"]:
            value = self.words("watched.converted", value=value, cell=part["held"])
        how = part["how"]
        if how == "length":
            how = "counted" if part["counted"] else "one_cell" if part["length"] == 1 else how
        return escaped(self.words(f"watched.{how}", **part | {"value": value}))


def _ranges(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
