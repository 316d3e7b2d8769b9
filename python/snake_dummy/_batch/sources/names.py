"""Finding columns by their names."""

from collections.abc import Sequence

from snake_dummy._native import CaseError, case_columns

COLUMNS = ["n", "apples", "turns"]


def chosen_columns(names: Sequence[object]) -> list[int]:
    """The places of the three columns of a case, or else of the one that holds whole cases."""
    try:
        return case_columns([name if isinstance(name, str) else ascii(name) for name in names])
    except CaseError as error:
        needs = "it needs n, apples and turns, or a column of texts named input"
        raise CaseError(f"{error}: {needs}, and it has {names[:20]}") from None


def place_of_answers(wanted: str, names: Sequence[object]) -> int | None:
    """As for the columns of a case, any letter case will do, and an exact name comes first."""
    exact = [at for at, name in enumerate(names) if name == wanted]
    plain = wanted.strip().lower()
    places = exact or [at for at, name in enumerate(names) if str(name).strip().lower() == plain]
    if len(places) > 1:
        raise ValueError(f"answers: more than one column is named {wanted!r}")
    return places[0] if places else None


def no_such_column(wanted: str, names: Sequence[object], where: str = "the table") -> ValueError:
    found = f"it has {list(names)[:20]}" if names else "it has no other columns"
    return ValueError(f"answers: {where} has no column {wanted!r}: {found}")
