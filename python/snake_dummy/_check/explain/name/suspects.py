"""The sets of known mistakes that fit a solution's answers: all of them, or failing that, some."""

from dataclasses import replace
from typing import NamedTuple

from snake_dummy._check.explain.clues.simplest_games import SIMPLE_GAMES
from snake_dummy._check.explain.name.candidates import Candidates, games_without_apples, short_games
from snake_dummy._check.explain.name.loop_bound import find_bound
from snake_dummy._check.explain.probe import Budget, Probe, unless_it_fails
from snake_dummy._check.explain.sanitizer import first_complaint, sanitized_limits
from snake_dummy._check.report.findings import Finding, SameAnswer
from snake_dummy._native import Case, wrong_answer
from snake_dummy._puzzle.mistakes import Bound

ENOUGH_DIFFERENT_ANSWERS = 8  # that were due, before one answer to all is taken for a constant
FIRST_WITHOUT_APPLES = 50
RETRIED = 40  # wrong answers, to see whether the sanitizer fires on any
ASKED_SANITIZED = 120  # short games, of which only some will be answered


class Suspects(NamedTuple):
    candidates: Candidates | None = None  # None where its answers are no game at all
    independent: int = 0  # the failures so far. Those that shrinking finds resemble each other
    findings: tuple[Finding, ...] = ()


def find_suspects(probe: Probe, has_a_habit: bool) -> Suspects:
    first, *others = {attempt.answer for attempt in probe.seen.values()}
    due = {case.outcome().time for case in probe.seen}
    if first is not None and not others and len(due) >= ENOUGH_DIFFERENT_ANSWERS:
        # Behind a habit, the one number may be part of a prompt.
        return Suspects(findings=() if has_a_habit else (SameAnswer("same-answer", first),))
    bound = find_bound(probe, Budget(over_a_limit=1)) if probe.answered() else None
    candidates = Candidates(probe, bound)
    candidates.question(Budget())
    passing = sum(attempt.verdict == "AC" for attempt in probe.seen.values())
    if not candidates.suspects and passing < len(probe.seen) / 3:
        probe.ask(SIMPLE_GAMES, Budget(over_a_limit=2))
    independent = len(probe.failures())
    findings: list[Finding] = []
    if not candidates.suspects and (defined := unless_it_fails(_among_defined_runs, probe, bound)):
        findings.append(defined[1])
        candidates = defined[0] if defined[0].suspects else candidates
    if not candidates.suspects:
        without_apples = unless_it_fails(_among_games_without_apples, probe, bound)
        candidates = without_apples or candidates
    return Suspects(candidates, independent, tuple(findings))


def _among_defined_runs(probe: Probe, bound: Bound | None) -> tuple[Candidates, Finding] | None:
    """An undefined run may answer anything and fit no model, so it counts for nothing."""
    wrong = [attempt.case for attempt in probe.answered() if attempt.verdict == "WA"][:RETRIED]
    built = probe.subject.sanitized()
    if not (built and (undefined := first_complaint(built, wrong))):
        return None
    sanitized = Probe(built, reading=probe.reading)
    sanitized.limits = sanitized_limits(built)
    sanitized.ask([*wrong, *short_games()[:ASKED_SANITIZED]], Budget(over_a_limit=1))
    candidates = Candidates(sanitized, bound, "defined")
    candidates.question(Budget(over_a_limit=1))
    return candidates, replace(undefined, role="elsewhere")


def _among_games_without_apples(probe: Probe, bound: Bound | None) -> Candidates | None:
    """A fault of the body has too many forms for a model of each, and may hide one that has one."""
    probe.ask(games_without_apples()[:FIRST_WITHOUT_APPLES], Budget(over_a_limit=1))
    candidates = Candidates(probe, bound, "no_apples")
    candidates.question(Budget(over_a_limit=1))
    # It must be the apples that keep a set from fitting, so those games are asked without them.
    for suspect in candidates.suspects[:1]:
        answers = probe.answered()
        misfits = [a.case for a in answers if wrong_answer(a.case, suspect.quirks) != a.second]
        bare = [Case(case.n, [], case.turns) for case in misfits[:FIRST_WITHOUT_APPLES]]
        probe.ask(bare, Budget(over_a_limit=1))
        candidates.question(Budget(over_a_limit=1))
    return candidates if candidates.suspects else None
