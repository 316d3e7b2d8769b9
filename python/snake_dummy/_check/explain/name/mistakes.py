"""Naming mistakes: we put known ones into a right program, and see which give the same answers."""

from dataclasses import replace
from functools import partial

from snake_dummy._check.explain.clues.simplest_games import SIMPLE_GAMES
from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.games import (
    drawn_seconds,
    first_difference,
    its_game,
    modelled_game,
)
from snake_dummy._check.explain.name.candidates import Candidates, Suspect, games_without_apples
from snake_dummy._check.explain.name.loop_bound import find_bound
from snake_dummy._check.explain.probe import Budget
from snake_dummy._check.report.findings import Divergence, Finding, Mistake, SameAnswer, Seen
from snake_dummy._native import Case, wrong_answer, wrong_boards
from snake_dummy._puzzle.mistakes import Quirks, is_only_after_last_turn

ENOUGH_DIFFERENT_ANSWERS = 8  # that were due, before one answer to all is taken for a constant
FIRST_WITHOUT_APPLES = 50


def find_suspects(evidence: Evidence) -> Evidence:
    if not (probe := evidence.probe) or not evidence.failure:
        return evidence
    answers = {attempt.answer for attempt in probe.seen.values()}
    due = {case.outcome().time for case in probe.seen}
    if (
        len(answers) == 1
        and len(due) >= ENOUGH_DIFFERENT_ANSWERS
        and (only := answers.pop()) is not None
    ):
        # WithoutHabits a habit, the one number may be part of a prompt.
        return evidence if evidence.has_a_habit else evidence.plus(SameAnswer("same-answer", only))
    candidates = Candidates(
        probe, find_bound(probe, Budget(over_a_limit=1)) if probe.answered() else None
    )
    candidates.question(Budget())
    passing = sum(attempt.verdict == "AC" for attempt in probe.seen.values())
    if not candidates.suspects and passing < len(probe.seen) / 3:
        probe.ask(SIMPLE_GAMES, Budget(over_a_limit=2))
    return replace(evidence, candidates=candidates, independent=len(probe.failures()))


def leave_out_the_apples(evidence: Evidence) -> Evidence:
    """A fault of the body has too many forms for a model of each, and may hide one that has one."""
    found = evidence.candidates
    if not found or found.suspects:
        return evidence
    found.probe.ask(games_without_apples()[:FIRST_WITHOUT_APPLES], Budget(over_a_limit=1))
    candidates = Candidates(found.probe, found.bound, "no_apples")
    candidates.question(Budget(over_a_limit=1))
    # It must be the apples that keep a set from fitting, so those games are asked without them.
    for suspect in candidates.suspects[:1]:
        answers = found.probe.answered()
        misfits = [a.case for a in answers if wrong_answer(a.case, suspect.quirks) != a.answer]
        variants = [Case(case.n, [], case.turns) for case in misfits[:FIRST_WITHOUT_APPLES]]
        found.probe.ask(variants, Budget(over_a_limit=1))
        candidates.question(Budget(over_a_limit=1))
    return replace(evidence, candidates=candidates) if candidates.suspects else evidence


def name_mistakes(evidence: Evidence) -> Evidence:
    candidates = evidence.candidates
    if not (candidates and evidence.failure):
        return evidence
    names, suspects = candidates.confirmed(partial(_moves_as_it_was_seen_to, evidence))
    if not names:
        return evidence
    mistakes = (_mistake(name, suspects, candidates, len(names)) for name in names)
    return replace(evidence.plus(*mistakes), confirmed=tuple(suspects))


def _moves_as_it_was_seen_to(evidence: Evidence, suspect: Suspect) -> bool:
    """Other faults can give a mistake's very answers, and what was watched tells them apart.

    A clock that stops, for one, answers as a game that ends does, while its snake goes on.
    """
    if evidence.observation and evidence.failure:
        modelled = modelled_game(evidence.failure.case, suspect.quirks)
        if any(
            a.head != b.head for a, b in zip(modelled, evidence.observation.moments, strict=False)
        ):
            return False
    # A program may work out one more cell before it sees that its game is over.
    return all(
        seconds <= len(modelled_game(case, suspect.quirks)) + 1
        for case, seconds in evidence.on_track
    )


def _mistake(name: str, suspects: list[Suspect], candidates: Candidates, named: int) -> Mistake:
    """It says only what holds of every set of mistakes that fits."""
    ways = [suspect.variants[suspect.names.index(name)] for suspect in suspects]
    bound = ways[0].gives_up if name == "stops-too-early" else None
    is_late = name != "stops-after-last-turn" and all(map(is_only_after_last_turn, ways))
    if bound and bound.power and is_late:
        # Its loop, its count and its answer may each be one off, so the code has another number.
        bound = bound._replace(plus=0)
    return Mistake(
        name,
        compared=len(candidates.answers()),
        among=candidates.among,
        passes_through=name == "apple-not-removed" and all(way.apple_hides_body for way in ways),
        with_others=named < len(suspects[0].names),
        bound=str(bound or ""),
        only_after_last_turn=is_late,
        from_last_turn=bool(bound and bound.from_last_turn),
        lacks=_what_it_lacks(ways) if name == "never-grows" and is_late else "",
    )


def _what_it_lacks(ways: list[Quirks]) -> str:
    lacks = {"collision" if (way.after_last_turn or way).grows else "growth" for way in ways}
    return lacks.pop() if len(lacks) == 1 else ""


def show_where_they_part(evidence: Evidence) -> Evidence:
    return evidence.plus(*_where_they_part(evidence))


def _where_they_part(evidence: Evidence) -> list[Finding]:
    """Uses what was watched if that is certain; else the models; else just what was seen."""
    observation = evidence.observation
    confirmed = evidence.confirmed
    seen = observation.findings if observation else []
    failure = evidence.shown_failure
    if confirmed:  # how far its head was right adds nothing to a name
        seen = [f for f in seen if not (isinstance(f, Seen) and f.how == "so_far")]
    is_certain = any(isinstance(f, Divergence) and not isinstance(f, Seen) for f in seen)
    if is_certain or not (confirmed and failure and failure.answer is not None):
        return seen
    models = [suspect.quirks for suspect in confirmed]
    if any(wrong_answer(failure.case, quirks) != failure.answer for quirks in models):
        return seen  # this case shows its other fault
    # A program may drop its tail and only leave the mark, so its length is not known.
    if not all((quirks.after_last_turn or quirks).tail_leaves for quirks in models):
        return seen
    games = [modelled_game(failure.case, quirks) for quirks in models]
    parts = {first_difference(failure.case, game) for game in games}
    if len(parts) > 1 or not (part := parts.pop()):
        return seen
    if any(q.gives_up and q.gives_up.at(failure.case.n) <= part.second for q in models):
        return seen
    # Only what all the models agree on is drawn.
    seconds = drawn_seconds(part)
    each_second = list(
        zip(
            *(wrong_boards(failure.case, quirks, seconds.start, seconds.stop) for quirks in models),
            strict=False,
        )
    )
    bodies, apples = (
        [
            shown[0][at] if all(other[at] == shown[0][at] for other in shown) else None
            for shown in each_second
        ]
        for at in (0, 1)
    )
    return [part, its_game(part, games[0], bodies, apples)]
