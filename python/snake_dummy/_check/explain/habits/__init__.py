"""Habits: what works at home and fails on a judge, whatever the logic.

Each is found by a function that gives a `SetAside`. None is named from the source alone: a copy
without the habit must behave otherwise.
"""

from contextlib import ExitStack

from snake_dummy._check.cases.suite import suite
from snake_dummy._check.explain.habits import files, output
from snake_dummy._check.explain.habits.logic import Logic
from snake_dummy._check.explain.probe import Budget, Judged, Probe, unless_it_fails

FIRST_QUESTIONS = 40  # enough for every kind of small game to have come up
EVIDENCE_CASES = 200
EVIDENCE_SECONDS = 14  # of the solution's own time: 200 cases of a Java program without a host


def set_aside(judged: Judged, copies: ExitStack, gathers_answers: bool) -> Logic:
    """How it reads comes first, as it prints nothing of use until it has its case.

    `copies` closes the edited copies that are kept.
    """
    logic = Logic.as_it_was_given(judged)
    if judged.failure:
        found = unless_it_fails(files.reads_a_file, logic.as_given, judged.failure, copies)
        logic = logic.without(found)
    if logic.probe:
        logic = logic.without(unless_it_fails(files.writes_a_file, logic.probe, copies))
    if logic.probe:
        logic = logic.without(unless_it_fails(files.splits_on_crlf, logic.probe, copies))
    if logic.probe:
        if gathers_answers:
            _gather_answers(judged, logic.probe)
        elif logic.habits:
            logic.probe.ask(judged.cases, Budget(EVIDENCE_SECONDS))
        logic = logic.without(unless_it_fails(output.prints_too_much, logic.probe))
    return logic


def _gather_answers(judged: Judged, probe: Probe) -> None:
    cases = suite(EVIDENCE_CASES, seed=judged.seed)
    budget = Budget(EVIDENCE_SECONDS)
    probe.ask(cases[:FIRST_QUESTIONS], budget)
    # One that has printed the same for all of those, or always crashed, has no more to show.
    if len({a.verdict == "RE" or a.run.output for a in probe.seen.values()}) > 1:
        probe.ask([*judged.cases, *cases], budget)
