"""`snake-dummy generate`: cases on standard output, or as files for a judge."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from snake_dummy._native import Case, generate
from snake_dummy._support.saving import judge_files, save_new

CHUNK_ITEMS = 200_000  # apples and turns held at once


def run(
    count: int | None = None,
    *,
    as_json: bool = False,
    folder: str | None = None,
    from_suite: bool = False,
    **options: Any,
) -> int:
    cases: Iterable[Case]
    if from_suite:
        from snake_dummy._check.cases.suite import suite

        if others := sorted(options.keys() - {"seed"}):
            raise ValueError(f"--suite takes no --{others[0].replace('_', '-')}: its cases are set")
        start = 0
        count = 200 if count is None else count
        cases = suite(count, **options)
    else:
        start = options.pop("start", 0)
        count = 1 if count is None else count
        cases = _cases(count, start, options)
    if folder is None:
        for index, case in enumerate(cases):
            print(json.dumps(case.to_dict()) if as_json else "\n" * (index > 0) + str(case))
        return 0
    if as_json:
        raise ValueError("-o writes the judge's text format: leave out --json, or redirect it")
    kind = "suite" if from_suite else "uniform" if options.get("uniform") else "seed"
    prefix = f"{kind}{options.get('seed', 0)}"
    names = [f"{prefix}-{index:03}" for index in range(start, start + count)]
    for name in names:
        for path in Path(folder, f"{name}.in"), Path(folder, f"{name}.out"):
            if path.exists():
                raise ValueError(
                    f"{path} exists, so nothing was written: use another folder, --seed or --start"
                )
    for name, case in zip(names, cases, strict=True):
        save_new(Path(folder), judge_files(name, case))
    return 0


def _cases(count: int, start: int, options: dict[str, Any]) -> Iterator[Case]:
    size = sum(options.get(name, (0, 100))[1] for name in ("apple_count", "turn_count"))
    chunk = 1 + CHUNK_ITEMS // (size + 10)
    for done in range(0, max(count, 1), chunk):
        yield from generate(min(chunk, count - done), start=start + done, **options)
