"""Explaining a failure: the steps, in order.

A step is a function from the evidence so far to more of it. It may ask the solution more cases, and
it changes nothing else. One that fails is left out of the report.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack

from snake_dummy._check.explain import sanitizer, shrink, watch
from snake_dummy._check.explain.clues import events, experiments, simplest_games
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.habits import files, output, score
from snake_dummy._check.explain.name import mistakes
from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.explain.watch import lines
from snake_dummy._check.judge import Judgement
from snake_dummy._check.solution.subject import Subject
from snake_dummy._native import Case

Step = Callable[[Evidence], Evidence]

STEPS: list[Step] = [
    files.reads_a_file,
    files.splits_on_crlf,
    score.ask_more,
    output.prints_too_much,
    score.count_what_passes,
    mistakes.find_suspects,
    sanitizer.leave_out_undefined_runs,
    mistakes.leave_out_the_apples,
    shrink.smallest_example,
    experiments.find_deep_recursion,
    watch.follow_its_variables,
    mistakes.name_mistakes,
    experiments.add_a_far_turn,
    events.find_a_clue,
    simplest_games.try_simplest_games,
    mistakes.show_where_they_part,
    experiments.find_ends_on_left_cells,
    lines.find_the_test_that_ends_it,
    experiments.compare_with_equals,
    lines.find_the_loop,
    sanitizer.look_for_undefined_behaviour,
]
# Those that need no case but the one that failed.
STEPS_ON_FAILURE_ONLY: list[Step] = [lines.find_the_loop, sanitizer.look_for_undefined_behaviour]


# Those that find how its logic does, for a mark.
STEPS_OF_HABITS: list[Step] = [
    files.reads_a_file,
    files.splits_on_crlf,
    output.prints_too_much,
    score.ask_the_judged_cases,
    score.count_what_passes,
]


def explain(
    subject: Subject,
    judgement: Judgement,
    cases: list[Case],
    seed: int,
    only_given_cases: bool,
    *,
    in_full: bool,
    scores: bool,
) -> Evidence:
    steps = STEPS if in_full else STEPS_OF_HABITS
    if only_given_cases:
        steps = STEPS_ON_FAILURE_ONLY if judgement.failure else []
    found = tuple(filter(None, [judgement.varies]))
    as_it_is = Probe(subject, judgement.attempts)
    probe = as_it_is if judgement.failure and not found else None
    evidence = Evidence(subject, judgement, cases, seed, as_it_is, probe, found, ExitStack())

    def take_steps() -> None:
        nonlocal evidence
        for step in [*steps, *[score.score_subtasks] * scores]:
            try:
                evidence = step(evidence)
            except OSError:  # such as a full disk, which the user must hear of
                raise
            except Exception:
                step_failed(step)

    # A second build takes as long as all the steps, so a free worker makes it meanwhile.
    builds = [subject.sanitized, subject.recorded] if judgement.failure and steps is STEPS else []
    with evidence.copies:
        subject.scheduler.map(
            lambda job, _: job(), [take_steps, *builds], shared=subject.any_thread
        )
    return evidence


def step_failed(step: Step) -> None:
    logging.getLogger("snake_dummy").warning(
        "%s was left out of a report", step.__name__, exc_info=True
    )
