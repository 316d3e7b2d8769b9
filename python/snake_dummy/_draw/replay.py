"""`Replay`: the picture of the crash, and one script that upgrades it to a player."""

import hashlib
import json
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from snake_dummy._draw.board_svg import SHAPES, board_image
from snake_dummy._draw.page import compact, document
from snake_dummy._draw.story import Story, case_of, right_story
from snake_dummy._draw.view import doing, status
from snake_dummy._native import Case
from snake_dummy._saving import save
from snake_dummy._words import ENGLISH, Words, sections

PLAYER = Path(__file__).parent / "player"
SCRIPTS = ("timeline", "board", "layout", "keys", "controls")


class Player:
    """Of the right game, or of it and a solution's on one clock, opened where they part."""

    def __init__(
        self,
        case: Case,
        words: Words,
        names: Sequence[str] = ("",),
        its: Story | None = None,
        part: int = 0,
    ) -> None:
        stories = [right_story(case), *filter(None, [its])]
        self.game = case.game()
        self.game.run()
        said = sections(words.lang)
        self._setting = {"n": case.n, "stories": stories, "part": part, "names": names}
        self._setting |= {"words": said["board"] | said["player"], "shapes": SHAPES}
        self._setting |= {"style": compact(PLAYER / "player.css")}
        self._still = (
            f"<p><b>{names[0]}</b></p>" * bool(names[0])
            + f"{board_image(self.game, words)}<p><small>{words('player.still')}</small></p>"
        )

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
    50,000 apples, or 50,000 turns made, is refused with ValueError.

    >>> Case(3).replay()
    <Replay to second 3, length 1: crashed into the wall at (1, 4)>
    """

    __module__ = "snake_dummy"

    def __init__(self, case: Case) -> None:
        self._player = Player(case, ENGLISH)

    def to_html(self, lang: str = "en") -> str:
        """Return one self-contained page. `lang` is "en" or "ko"."""
        game, words = self._player.game, Words(lang)
        title = words("player.title", n=game.n, second=game.time, crash=doing(game, words))
        player = self._player if lang == "en" else Player(game.to_case(), words)
        return document(title, player.html("page"), lang)

    def save(self, path: str | os.PathLike[str], lang: str = "en") -> None:
        """Write the page to `path`. It is HTML, so any other suffix gets a warning."""
        if (suffix := os.path.splitext(os.fsdecode(path))[1].lower()) not in ("", ".html", ".htm"):
            why = f"a replay is saved as an HTML page, not as {suffix}: name the file .html"
            warnings.warn(why, stacklevel=2)
        save(path, self.to_html(lang))

    def _repr_html_(self) -> str:
        return self._player.html("notebook")

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._player = Player(state.get("case") or case_of(json.loads(state["_story"])), ENGLISH)

    def __getstate__(self) -> dict[str, Any]:
        return {"case": self._player.game.to_case()}

    def __repr__(self) -> str:
        return f"<Replay to {status(self._player.game)}>"
