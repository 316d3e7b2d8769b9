"""`Replay`: the picture of the crash, and one script that upgrades it to a player."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from snake_dummy._draw.board_svg import SHAPES, board_image
from snake_dummy._draw.page import compact, document
from snake_dummy._draw.story import Story, right_story
from snake_dummy._draw.view import doing, status
from snake_dummy._native import Case
from snake_dummy._stored.replays import replay_from, replay_state
from snake_dummy._support.saving import save_page
from snake_dummy._words import ENGLISH, Words, sections

PLAYER = Path(__file__).parent / "player"
SCRIPTS = ("timeline", "board", "layout", "keys", "controls")


class Player:
    """Plays the right game, or it and a solution's on one clock, opened where they part.

    `unsteered` is the second of a game that is still alive, and it then opens there.
    """

    def __init__(
        self,
        case: Case,
        words: Words,
        names: Sequence[str] = ("",),
        its: Story | None = None,
        part: int = 0,
        unsteered: int = 0,
    ) -> None:
        stories = [right_story(case), *filter(None, [its])]
        self.game = case.game()  # at the second that a still picture shows
        if unsteered:
            self.game.advance(unsteered)
        else:
            self.game.run()
        said = sections(words.lang)
        self._setting = {
            "n": case.n,
            "stories": stories,
            "part": part,
            "unsteered": unsteered,
            "names": names,
            "words": said["board"] | said["player"],
            "shapes": SHAPES,
            "style": compact(PLAYER / "player.css"),
        }
        name = f"<p><b>{names[0]}</b></p>" if names[0] else ""
        picture = board_image(self.game, words)
        self._still = f"{name}{picture}<p><small>{words('player.still')}</small></p>"

    def html(self, place: str) -> str:
        """`place` is "page" if it has a page to itself, "report" on a report's, or "notebook"."""
        setting = json.dumps(self._setting | {"place": place}, separators=(",", ":"))
        setting = setting.replace("</", "<\\/")
        same_every_time = hashlib.sha256(setting.encode()).hexdigest()[:16]
        key = os.urandom(8).hex() if place == "notebook" else same_every_time
        script = "".join(compact(PLAYER / f"{name}.js") for name in SCRIPTS)
        # The script finds its element by id, since some editors move scripts elsewhere.
        return (
            f'<div id="snake-{key}">{self._still}</div>\n'
            f'<script>\n(() => {{\n{script}upgrade("snake-{key}", {setting});\n}})();\n</script>'
        )


class Replay:
    """A game from second 0 to its crash, made by `Game.replay` or `Case.replay`.

    It plays in a notebook or as a page, and needs no kernel or network. A game with more than
    50,000 apples, or 50,000 turns made, is refused with ValueError. That of a game that is under
    way opens at the game's own second, and goes on from there with nobody steering.

    >>> Case(3).replay()
    <Replay to second 3, length 1: crashed into the wall at (1, 4)>
    """

    __module__ = "snake_dummy"

    def __init__(self, case: Case) -> None:
        self._open(case, unsteered=0)

    @classmethod
    def _of_a_live_game(cls, case: Case, second: int) -> Self:
        replay = cls.__new__(cls)
        replay._open(case, unsteered=second)
        return replay

    def _open(self, case: Case, unsteered: int) -> None:
        self._case = case
        self._unsteered = unsteered
        self._player = Player(case, ENGLISH, unsteered=unsteered)

    def to_html(self, lang: str = "en") -> str:
        """Return one self-contained page. `lang` is "en" or "ko"."""
        game = self._player.game
        words = Words(lang)
        key = "player.title" if game.over else "player.title_alive"
        title = words(key, n=game.n, second=game.time, crash=doing(game, words))
        player = (
            Player(self._case, words, unsteered=self._unsteered) if lang != "en" else self._player
        )
        return document(title, player.html("page"), lang)

    def save(self, path: str | os.PathLike[str], lang: str = "en") -> None:
        """Write the page to `path`. A suffix other than .html or .htm raises ValueError."""
        save_page(path, self.to_html(lang))

    def _repr_html_(self) -> str:
        return self._player.html("notebook")

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._open(*replay_from(state))

    def __getstate__(self) -> dict[str, Any]:
        return replay_state(self._case, self._unsteered)

    def __repr__(self) -> str:
        if self._unsteered:
            return f"<Replay alive at {status(self._player.game)}; from there nobody steers>"
        return f"<Replay to {status(self._player.game)}>"
