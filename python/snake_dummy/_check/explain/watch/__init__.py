"""The watcher: a solution's own game, read from its variables as it runs.

A recorder notes every variable in the failing game, and in five games made for the purpose, the
known games. From the known games, `head` and `body` tell which variables hold the snake; `stray`
finds a head that is wrong from its first move. `follow` then reads those variables in the failing
game, and compares them with the right game second by second. Nothing here knows a language's
syntax.
"""

from snake_dummy._check.explain.evidence import Evidence
from snake_dummy._check.explain.watch.follow import Sighting, follow
from snake_dummy._check.explain.watch.head import (
    KNOWN_GAMES,
    Writing,
    find_head,
    followed,
    follows_turns,
)
from snake_dummy._check.explain.watch.recording import Head, Recording, record
from snake_dummy._check.explain.watch.stray import find_stray_head
from snake_dummy._check.findings import Finding
from snake_dummy._native import Case

__all__ = ["OnTrack", "Sighting", "follow_its_variables"]


class OnTrack(Finding):
    """For how many seconds its head went the right way, in each game that was recorded."""

    seconds: dict[Case, int]


def follow_its_variables(evidence: Evidence) -> list[Finding]:
    inquiry = evidence.inquiry
    failure = evidence.shown_failure
    language = evidence.subject.language
    if not (inquiry and failure and language and language.recorder):
        return []
    if failure.run.allowed:  # a function's first call, for which the user has waited long enough
        return []
    if not (recordings := record(inquiry, [failure.case, *KNOWN_GAMES])):
        return []
    game, *known_games = recordings
    # A copy that behaves otherwise says nothing about the original.
    ended_alike = (game.verdict, game.answer) == (failure.verdict, failure.answer)
    if not ended_alike and (game.is_complete or game.answer is not None):
        return []
    head = _choose_head(game, known_games, Writing(inquiry.subject.listing, language.recorder))
    if not head:
        return []
    on_track = OnTrack({each.case: followed(each, each.path(head)) for each in recordings})
    sighting = follow(game, head, known_games)
    return [on_track, sighting] if sighting else [on_track]


def _choose_head(game: Recording, known_games: list[Recording], code: Writing) -> Head | None:
    head = find_head(known_games, code)
    if head and follows_turns(known_games, [known.path(head) for known in known_games]):
        return head
    stray = find_stray_head([game, *known_games], code)
    # A snake that starts a cell ahead seems, by its values alone, to make the right first move.
    if not stray or (head and any(followed(known, known.path(stray)) for known in known_games)):
        return head
    return None if game.answer is None else stray
