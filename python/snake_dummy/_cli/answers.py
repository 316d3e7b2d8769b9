"""The forms in which `solve` prints its answers."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would slow the command's start
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    # The file's name and line, and what else its row holds.
    Origin = tuple[str, Sequence[tuple[str, Any]]]
    # The time, cause, row, col and length.
    Answer = tuple[int, str, int, int, int]


class Plain:
    """A number to a line, as a contest solution prints."""

    def answers(self, origins: list[Origin], answers: Iterable[Answer]) -> str:
        return "".join(f"{answer[0]}\n" for answer in answers)

    def refusal(self, origin: Origin, why: str) -> str:
        return "error\n"


class JsonLines(Plain):
    def answers(self, origins: list[Origin], answers: Iterable[Answer]) -> str:
        return "".join(
            _json(source=source, time=time, cause=cause, cell=cell, length=length)
            for (source, _), (time, cause, *cell, length) in zip(origins, answers, strict=True)
        )

    def refusal(self, origin: Origin, why: str) -> str:
        return _json(source=origin[0], error=why)


def _json(**fields: object) -> str:
    import json

    return json.dumps(fields) + "\n"
