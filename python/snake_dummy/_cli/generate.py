"""`snake-dummy generate`: cases on standard output, or as files for a judge."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from snake_dummy import Case, generate
from snake_dummy._cli.judge_files import write_case

CHUNK_ITEMS = 200_000  # apples and turns held at once


def run(
    count: int, *, as_json: bool = False, folder: str | None = None, start: int = 0, **options: Any
) -> int:
    cases = _cases(count, start, options)
    if folder is None:
        for index, case in enumerate(cases):
            print(json.dumps(case.to_dict()) if as_json else "\n" * (index > 0) + str(case))
        return 0
    if as_json:
        raise ValueError("-o writes the judge's text format: leave out --json, or redirect it")
    names = [f"seed{options.get('seed', 0)}-{index:03}" for index in range(start, start + count)]
    for name in names:
        for path in Path(folder, f"{name}.in"), Path(folder, f"{name}.out"):
            if path.exists():
                raise ValueError(
                    f"{path} exists, so nothing was written: use another folder, --seed or --start"
                )
    for name, case in zip(names, cases, strict=True):
        write_case(Path(folder), name, case)
    return 0


def _cases(count: int, start: int, options: dict[str, Any]) -> Iterator[Case]:
    size = sum(options.get(name, (0, 100))[1] for name in ("apple_count", "turn_count"))
    chunk = 1 + CHUNK_ITEMS // (size + 10)
    for done in range(0, max(count, 1), chunk):
        yield from generate(min(chunk, count - done), start=start + done, **options)
