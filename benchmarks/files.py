"""From a file to a table of ids and answers, beside the quickest library for the format and Numba.

    python benchmarks/files.py

Both sides use every core. It also times `snake-dummy solve --csv`, less its start-up, beside
`evaluate`; and on one thread a polars frame of text cells beside its own CSV file.
Needs polars, pyarrow and Numba. Exits 1 if a ratio misses its target.
"""

import contextlib
import json
import os
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import array_peers
import polars as pl
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet
import workloads
from reference import RawCase
from speed import best_times

import snake_dummy as sd
from snake_dummy._cli import solve

TARGETS = {
    "csv": {"tiny": 2, "uniform": 3},
    "jsonl": {"tiny": 2, "uniform": 3},
    "parquet": {"tiny": 1.1, "uniform": 1.3},
}
MOST_FOR_THE_COMMAND = 3
NUMBERS_IN_A_FILE = 2_000_000
POLARS_LISTS = {
    "apples": pl.List(pl.List(pl.Int64)),
    "turns": pl.List(pl.Struct({"time": pl.Int64, "turn": pl.String})),
}


def write(cases: list[RawCase], path: Path) -> int:
    """Gives the number of rows."""
    rows = [
        case.to_dict() | {"expected": case.outcome().time}
        for case in (sd.Case(*raw) for raw in cases)
    ]
    copies = NUMBERS_IN_A_FILE // sum(4 + len(apples) + len(turns) for _, apples, turns in cases)
    rows = [{"id": f"q{number}", **row} for number, row in enumerate(rows * copies)]
    if path.suffix == ".parquet":
        pyarrow.parquet.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".jsonl":
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    else:
        as_texts = [row | {name: json.dumps(row[name]) for name in POLARS_LISTS} for row in rows]
        pl.DataFrame(as_texts).write_csv(path)
    return len(rows)


def read_with_a_library(path: Path) -> Any:
    if path.suffix == ".jsonl":
        return pyarrow.json.read_json(path)
    lists = (pl.col(name).str.json_decode(kind) for name, kind in POLARS_LISTS.items())
    is_parquet = path.suffix == ".parquet"
    frame = pl.read_parquet(path) if is_parquet else pl.read_csv(path).with_columns(*lists)
    table, ours = frame.to_arrow(), sd.to_arrow([]).schema
    fields = (ours.field(f.name) if f.name in POLARS_LISTS else f for f in table.schema)
    return table.cast(pa.schema(fields))


def ours(path: Path) -> Iterable[Any]:
    table = pa.table(sd.evaluate(path))
    return table["id"][-1].as_py(), table["time"].to_numpy().tobytes()


def theirs(path: Path) -> Iterable[Any]:
    table = read_with_a_library(path)
    return table["id"][-1].as_py(), array_peers.on_arrow(table)().tobytes()


def the_command(path: Path) -> Iterable[Any]:
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        return [solve.run([str(path)], form="csv")]


def evaluate_alone(path: Path) -> Iterable[Any]:
    return [len(sd.evaluate(path).errors)]


def times(source: pl.DataFrame | Path) -> Iterable[Any]:
    return [sd.evaluate(source, workers=1).time.tobytes()]


def main() -> int:
    suite, has_missed = workloads.suite(), False
    with TemporaryDirectory() as folder:
        for suffix, targets in TARGETS.items():
            for workload, target in targets.items():
                rows = write(suite[workload], path := Path(folder, f"cases.{suffix}"))
                our_time, their_time = best_times(partial(ours, path), partial(theirs, path))
                command, alone = best_times(
                    partial(the_command, path), partial(evaluate_alone, path)
                )
                print(
                    f"{suffix:8}{workload:8}{their_time / our_time:5.2f}x   target {target:3}x"
                    f"{our_time / rows * 1e6:8.2f} µs a row; --csv takes {command / alone:.1f}x"
                )
                has_missed |= (
                    their_time / our_time < target or command / alone > MOST_FOR_THE_COMMAND
                )
        for workload in "tiny", "uniform":
            write(suite[workload], path := Path(folder, "cases.csv"))
            frame, file = best_times(partial(times, pl.read_csv(path)), partial(times, path))
            print(f"frame   {workload:8}{file / frame:5.2f}x   target   1x its own CSV file")
            has_missed |= file < frame
    return has_missed


if __name__ == "__main__":
    sys.exit(main())
