"""One JSON object as a case. The native reader cuts a file into objects and names the place."""

import json

from snake_dummy._native import CaseError

KEYS = ("n", "apples", "turns")


def json_fields(text: str, first_line: int, labels: list[tuple[str, object]]) -> list[object]:
    """n, the apples and the turns, not yet checked. An id is added to `labels`."""
    try:
        fields = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise CaseError(f"this is not valid JSON: {error.msg} ({where})") from None
    except RecursionError:
        raise CaseError("this JSON is nested too deeply to be a case") from None
    except CaseError:
        raise
    except ValueError:
        raise CaseError("a number in this JSON has too many digits") from None
    if "id" in fields:
        labels.append(("id", fields["id"]))
    for key in KEYS:
        if key not in fields:
            found = json.dumps(list(fields)[:10])[:200]
            raise CaseError(f'no "{key}": a case needs n, apples and turns, and this has {found}')
    return [fields[key] for key in KEYS]


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            hint = f"second {key[:60]} already has a turn" if key.isdigit() else "keep one"
            raise CaseError(f"the key {json.dumps(key[:60])} is repeated: {hint}")
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
