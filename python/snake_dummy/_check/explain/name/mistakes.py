"""The mistakes that a report names, and the second at which the games then part."""

from typing import NamedTuple

from snake_dummy._check.explain.games import (
    Observation,
    drawn_seconds,
    first_difference,
    its_game,
    modelled_game,
)
from snake_dummy._check.explain.name.candidates import Candidates, Suspect
from snake_dummy._check.explain.name.suspects import Suspects
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Divergence, Finding, Mistake, Seen
from snake_dummy._native import wrong_answer, wrong_boards
from snake_dummy._puzzle.mistakes import Quirks, is_only_after_last_turn


class Naming(NamedTuple):
    mistakes: list[Mistake]
    confirmed: list[Suspect]  # every set that fits. They all have those mistakes

    @property
    def is_whole(self) -> bool:
        """Whether nothing else is known to be wrong with its logic."""
        return not any(each.with_others or each.among == "no_apples" for each in self.mistakes)

    def explains(self, failure: Attempt) -> bool:
        return all(wrong_answer(failure.case, s.quirks) == failure.second for s in self.confirmed)


def name_mistakes(suspected: Suspects, failure: Attempt, seen: Observation | None) -> Naming | None:
    if not (candidates := suspected.candidates):
        return None
    names, sets = candidates.confirmed(lambda s: not seen or _moves_as_seen(s, failure, seen))
    return (
        Naming([_mistake(n, sets, candidates, len(names)) for n in names], sets) if names else None
    )


def _moves_as_seen(suspect: Suspect, failure: Attempt, seen: Observation) -> bool:
    """Other faults can give a mistake's very answers, and what was watched tells them apart.

    A clock that stops, for one, answers as a game that ends does, while its snake goes on.
    """
    modelled = modelled_game(failure.case, suspect.quirks)
    if any(a.head != b.head for a, b in zip(modelled, seen.moments, strict=False)):
        return False
    # A program may work out one more cell before it sees that its game is over.
    return all(
        seconds <= len(modelled_game(case, suspect.quirks)) + 1 for case, seconds in seen.on_track
    )


def _mistake(name: str, suspects: list[Suspect], candidates: Candidates, named: int) -> Mistake:
    """Makes the finding, with only what holds of every set of mistakes that fits."""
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


def where_the_games_part(
    naming: Naming | None, observation: Observation | None, failure: Attempt | None
) -> list[Finding]:
    """Uses what was watched if that is certain; else the models; else just what was seen."""
    confirmed = naming.confirmed if naming else []
    seen = observation.findings if observation else []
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
