"""The watcher: a solution's own game, read from its variables as it runs.

A recorder notes every variable in the failing game, and in five games made for the purpose, the
known games. From those, `head` and `body` tell which variables hold the snake; `first_move` finds a
head that is wrong from the start. `follow` then reads those variables in the failing game, and
compares them with the right game second by second.
"""

from snake_dummy._check.explain.games import Observation
from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.explain.watch.first_move import find_head_by_its_steps
from snake_dummy._check.explain.watch.follow import follow
from snake_dummy._check.explain.watch.head import (
    KNOWN_GAMES,
    find_head,
    followed,
    follows_turns,
)
from snake_dummy._check.explain.watch.recording import Head, Recording, record
from snake_dummy._check.explain.watch.writing import Writing
from snake_dummy._check.process.verdicts import Attempt


def follow_its_variables(probe: Probe, failure: Attempt) -> Observation | None:
    language, code = probe.subject.language, probe.subject.code
    # For a function's first call, the user has waited long enough.
    if not (language and language.recorder) or failure.run.allowed:
        return None
    if not (recordings := record(probe, [failure.case, *KNOWN_GAMES])):
        return None
    game, *known_games = recordings
    # A copy that behaves otherwise says nothing about the original.
    ended_alike = (game.verdict, game.answer) == (failure.verdict, failure.answer)
    if not ended_alike and (game.is_complete or game.answer is not None):
        return None
    writing = Writing(language.read(code.text if code else ""), language.recorder)
    if not (head := _choose_head(game, known_games, writing)):
        return None
    on_track = [(each.case, followed(each, each.path(head))) for each in recordings]
    return follow(game, head, known_games)._replace(on_track=on_track)


def _choose_head(game: Recording, known_games: list[Recording], code: Writing) -> Head | None:
    head = find_head(known_games, code)
    if head and follows_turns(known_games, [known.path(head) for known in known_games]):
        return head
    by_steps = find_head_by_its_steps([game, *known_games], code)
    # A snake that starts a cell ahead seems, by its values alone, to make the right first move.
    if by_steps and not (
        head and any(followed(known, known.path(by_steps)) for known in known_games)
    ):
        head = None if game.answer is None else by_steps
    if not head or not _may_go_down(head, code):
        return head
    paths = [known.path(head) for known in known_games]
    ends_at_once = head.steps and len(game.path(head).cells) == 2
    return head if ends_at_once or follows_turns(known_games, paths) else None


def _may_go_down(head: Head, code: Writing) -> bool:
    """Whether it goes right only if its column comes first. Only its turns can show that."""
    written = code.as_a_cell(head.variables) if len(head.variables) == 2 else None
    return head.frame.flipped or written not in (None, head.variables)
