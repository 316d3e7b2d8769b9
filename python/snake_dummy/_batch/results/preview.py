"""The first rows of `Results`, as a notebook shows them."""

from collections.abc import Iterable, Sequence
from html import escape

from snake_dummy._batch.columns import Column
from snake_dummy._batch.results.scores import Mark, Scores
from snake_dummy._native import Outcome

MOST_COLUMNS = 3  # of those that a file has beside its cases
LONGEST = 40  # characters


def preview_table(
    rows: list[Outcome | str],
    index: Iterable[object],
    columns: dict[str, Column],
    scores: Scores | None,
) -> str:
    """Each row is an outcome or an error. `index` labels them if there are no `columns`."""
    marks = _marks(scores) if scores else {}
    labels = _labels(columns, len(rows), marks.get("given")) or {"": list(index)}
    lines = [_cells("th", [*labels, "time", "cause", "cell", "length", *marks])]
    for at, row in enumerate(rows):
        first, *others = (column[at] for column in labels.values())
        line = f"<th>{escape(str(first))}</th>{_cells('td', others)}"
        if isinstance(row, Outcome):
            line += _cells("td", [row.time, row.cause, row.cell, row.length])
        else:
            line += f'<td colspan="4" style="white-space:normal">{escape(row)}</td>'
        lines.append(line + _cells("td", [column[at] for column in marks.values()], longest=60))
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table style="white-space:nowrap">{body}</table>'


def _labels(
    columns: dict[str, Column], count: int, given: Sequence[object] | None
) -> dict[str, Sequence[object]]:
    """The columns that tell the rows apart, less one that only repeats the given answers."""
    names = sorted(columns, key=lambda name: name.lower() not in ("source", "id"))
    labels = {name: columns[name].values(0, count) for name in names[: 1 + MOST_COLUMNS]}
    answers = None if given is None else list(map(_text, given))
    return {
        name: cells
        for name, cells in labels.items()
        if name == "source" or list(map(_text, cells)) != answers
    }


def _marks(scores: Scores) -> dict[str, Sequence[object]]:
    could_be = scores.could_be().tolist()
    if scores.answers is None:
        return {"correct": scores.correct().tolist(), "could_be": could_be}
    return {
        "given": scores.answers.values(0, len(scores.marks)),
        "mark": [Mark(mark).name.lower() for mark in scores.marks.tolist()],
        "could_be": could_be,
    }


def _cells(tag: str, values: Iterable[object], longest: int = LONGEST) -> str:
    short = (
        text if len(text) <= longest else f"{text[: longest - 3]}..." for text in map(_text, values)
    )
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in short)


def _text(value: object) -> str:
    return "" if value is None else str(value)
