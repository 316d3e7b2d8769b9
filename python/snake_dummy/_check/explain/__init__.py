"""Explaining a failure, in phases. Each takes what the earlier ones gave, and gives its own type.

1. `habits` gives the `Logic`: the solution with its habits set aside.
2. `name` gives the `Suspects`: the sets of known mistakes that fit its answers.
3. `shrink` gives the `Example`: a small case that it fails.
4. `watch` gives an `Observation` of its variables on that case.
5. `name` then gives the `Naming`: the suspects that agree with what was watched.
6. `clues`, and the last looks at its lines, give findings alone.
7. `fix` gives a `Fix`: edits for what has been named, after which it passes.

A step that fails is left out of the report.
"""

from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from snake_dummy._check.explain import fix, habits, sanitizer, shrink, watch
from snake_dummy._check.explain.clues import events, experiments, simplest_games
from snake_dummy._check.explain.games import Observation
from snake_dummy._check.explain.habits import score
from snake_dummy._check.explain.habits.logic import Logic
from snake_dummy._check.explain.name import mistakes, suspects
from snake_dummy._check.explain.name.mistakes import Naming
from snake_dummy._check.explain.probe import Judged, Probe, unless_it_fails
from snake_dummy._check.explain.shrink import Example
from snake_dummy._check.explain.watch import lines
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import (
    Clue,
    ComparesByIdentity,
    Finding,
    PassesWithAFarTurn,
    Undefined,
)
from snake_dummy._check.report.findings.ranking import would_be_told

__all__ = ["Judged", "explain", "on_its_failure_alone", "only_score"]


class Explanation(NamedTuple):
    findings: list[Finding]
    shown: Attempt | None  # the run for the report


def explain(judged: Judged, scores: bool) -> Explanation:
    """Finds why it fails. With `scores`, the findings also have the subtasks that it passes."""
    subject = judged.subject

    def explained() -> Explanation:
        with ExitStack() as copies:
            logic = habits.set_aside(judged, copies, gathers_answers=True)
            counts = score.count_what_passes(judged, logic)
            example, found = _through_the_phases(judged, logic)
            marks = score.score_subtasks(judged, logic, counts) if scores else []
            return Explanation([*logic.habits, *counts, *found, *marks], example.shown)

    # A second build takes as long as all the phases, so a free worker makes it meanwhile.
    builds = [subject.sanitized, subject.recorded] if judged.failure else []
    done = subject.scheduler.map(
        lambda job, _: job(), [explained, *builds], shared=subject.any_thread
    )
    assert isinstance(done[0], Explanation)
    return done[0]


def only_score(judged: Judged) -> Explanation:
    """How its logic does, for a mark, with no word of why it fails."""
    with ExitStack() as copies:
        logic = habits.set_aside(judged, copies, gathers_answers=False)
        counts = score.count_what_passes(judged, logic)[:1]
        return Explanation([*counts, *score.score_subtasks(judged, logic, counts)], judged.failure)


def on_its_failure_alone(judged: Judged) -> Explanation:
    """What can be learnt without asking it any other case."""
    logic = Logic.as_it_was_given(judged)
    example = Example(judged.failure, logic.first_failure(judged), logic.probe)
    found = _with_last_looks(judged, logic, example, None, []) if judged.failure else []
    return Explanation(found, judged.failure)


def _through_the_phases(judged: Judged, logic: Logic) -> tuple[Example, list[Finding]]:
    failure = logic.first_failure(judged)
    suspected = suspects.Suspects()
    if logic.probe and failure:
        fitting = unless_it_fails(suspects.find_suspects, logic.probe, bool(logic.habits))
        suspected = fitting or suspected
    example = unless_it_fails(shrink.smallest_example, judged, logic, suspected.candidates)
    example = example or Example(judged.failure, failure, logic.probe)
    found = [*suspected.findings, *example.findings]
    naming = None
    if example.probe and example.failure:
        observation = _watched(example)
        naming = unless_it_fails(mistakes.name_mistakes, suspected, example.failure, observation)
        found += naming.mistakes if naming else []
        found += (
            unless_it_fails(
                mistakes.where_the_games_part, naming, observation, example.shown_failure
            )
            or []
        )
        found += _clues(example.probe, example.shown_failure, suspected, [*logic.habits, *found])
    found = _with_last_looks(judged, logic, example, naming, found)
    return example, found + _fix(judged, logic, example, naming, found)


def _watched(example: Example) -> Observation | None:
    if not (example.probe and example.shown_failure):
        return None
    return unless_it_fails(watch.follow_its_variables, example.probe, example.shown_failure)


def _clues(
    probe: Probe, shown: Attempt | None, suspected: suspects.Suspects, known: list[Finding]
) -> list[Finding]:
    """Gives what can be said besides a name. A step is spared if its finding would not be told."""
    found: list[Finding] = []
    if shown:
        found += unless_it_fails(experiments.find_deep_recursion, probe, shown) or []
    if shown and would_be_told(PassesWithAFarTurn, known + found):
        found += unless_it_fails(experiments.add_a_far_turn, probe, shown) or []
    if suspected.candidates and would_be_told(Clue, known + found):
        found += unless_it_fails(events.find_a_clue, probe, suspected.independent) or []
    found += simplest_games.try_simplest_games(probe)
    if suspected.candidates:
        found += (
            unless_it_fails(experiments.find_ends_on_left_cells, probe, suspected.independent) or []
        )
    if shown:
        found += unless_it_fails(lines.find_the_test_that_ends_it, probe, shown) or []
        found += unless_it_fails(experiments.compare_by_contents, probe, shown) or []
    return found


def _with_last_looks(
    judged: Judged, logic: Logic, example: Example, naming: Naming | None, found: list[Finding]
) -> list[Finding]:
    """Looks for an endless loop and for undefined behaviour, with no case that is new."""
    if example.probe and example.shown_failure:
        found = found + (
            unless_it_fails(lines.find_the_loop, example.probe, example.shown_failure) or []
        )
    # Without its file a solution reads nothing, and what it then does is beside the point.
    subject = (logic.probe and logic.probe.subject) if logic.habits else judged.subject
    failure = example.failure if logic.habits else example.shown
    others = [attempt.case for attempt in logic.probe.failures()] if logic.probe else []
    is_explained = bool(naming and failure and naming.explains(failure))
    undefined = subject and unless_it_fails(
        sanitizer.look_for_undefined_behaviour, subject, failure, others, is_explained
    )
    if not undefined:
        return found
    if example.shown and not (failure and failure.case == example.shown.case):
        undefined = replace(undefined, role="elsewhere")
    return [
        *(f for f in found if not (isinstance(f, Undefined) and f.line == undefined.line)),
        undefined,
    ]


def _fix(
    judged: Judged, logic: Logic, example: Example, naming: Naming | None, found: list[Finding]
) -> list[Finding]:
    """Seeks one only where all that is wrong has a name."""
    equals = any(isinstance(finding, ComparesByIdentity) for finding in found)
    named = naming.confirmed if naming and naming.is_whole else []
    is_repaired = bool(judged.subject.code and judged.subject.code.unedited)
    has_only_habits = not example.failure and (logic.habits or (is_repaired and not judged.failure))
    probe = example.probe if judged.failure else logic.as_given
    if not (probe and (named or equals or has_only_habits)):
        return []
    return [
        *filter(None, [unless_it_fails(fix.find_a_fix, judged, probe, logic.habits, named, equals)])
    ]
