"""The rules of reading a file, on random tables that other libraries have written.

1. Every row comes out once, or the file is refused.
2. Every other cell comes out as it went in.
3. A file and its dataframe agree.

test_damage.py has the fourth: where a file can be read in two ways, it is refused.
"""

import contextlib
import csv
import gzip
import io
import json
import pickle
from random import Random

import pytest
from helpers import need_module
from oracle import play

from snake_dummy import CaseError, evaluate
from snake_dummy._cli import solve

pa, pq = need_module("pyarrow"), need_module("pyarrow.parquet")
pd, pl, arrow_csv = need_module("pandas"), need_module("polars"), need_module("pyarrow.csv")

PIECES = [
    *"ab07 ,;\t\"'\n{}[]\\=-",
    "\r\n",
    "김",
    "é",
    "\u3000",
    "\xa0",
    "\x1b",
    "😀",
    "NA",
    "n,apples",
]
LIST_WRITERS = [repr, json.dumps, lambda pairs: "; ".join(f"{a} {b}" for a, b in pairs)]
seeds = pytest.mark.parametrize("seed", range(6))


def random_rows(rng, count):
    """Rows whose lists are texts, and the answer of each."""
    write, rows, answers = rng.choice(LIST_WRITERS), [], []
    for number in range(count):
        n = rng.randint(3, 12)
        apples = [(rng.randint(2, n), rng.randint(1, n)) for _ in range(rng.randint(0, 4))]
        turns = [(t, rng.choice("LD")) for t in sorted(rng.sample(range(1, 20), rng.randint(0, 4)))]
        if rng.random() < 0.02:
            write = rng.choice(LIST_WRITERS)
        note = "".join(rng.choices(PIECES, k=rng.randint(0, 5)))
        rows.append(
            {
                "id": f"{number:05}",
                "n": n,
                "apples": write(apples),
                "turns": write(turns),
                "note": note,
            }
        )
        answers.append(play(n, apples, turns)[0])
    return rows, answers


def with_csv_module(rows, path, **options):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)


WRITERS = {
    "csv.csv": with_csv_module,
    "semicolons.csv": lambda rows, path: with_csv_module(rows, path, delimiter=";"),
    "quoted.tsv": lambda rows, path: with_csv_module(
        rows, path, delimiter="\t", quoting=csv.QUOTE_ALL
    ),
    "pandas.csv": lambda rows, path: pd.DataFrame(rows).to_csv(path, index=False),
    "pandas.csv.gz": lambda rows, path: pd.DataFrame(rows).to_csv(
        path, index=False, encoding="utf-8-sig"
    ),
    "polars.csv": lambda rows, path: pl.DataFrame(rows).write_csv(path),
    "arrow.csv": lambda rows, path: arrow_csv.write_csv(pa.Table.from_pylist(rows), path),
    "array.json": lambda rows, path: path.write_text(json.dumps(rows, indent=1)),
    "json.jsonl.gz": lambda rows, path: path.write_bytes(
        gzip.compress("\n".join(map(json.dumps, rows)).encode())
    ),
    "pandas.jsonl": lambda rows, path: pd.DataFrame(rows).to_json(
        path, orient="records", lines=True
    ),
    "polars.jsonl": lambda rows, path: pl.DataFrame(rows).write_ndjson(path),
    "arrow.parquet": lambda rows, path: pq.write_table(
        pa.Table.from_pylist(rows), path, row_group_size=700
    ),
    "pandas.parquet": lambda rows, path: pd.DataFrame(rows).to_parquet(path),
}


def printed_rows(path):
    with contextlib.redirect_stdout(io.StringIO(newline="")) as output:
        solve.run([str(path)], form="csv")
    return list(csv.DictReader(io.StringIO(output.getvalue(), newline="")))


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("count", [1, 9, 3000])
def test_every_row_and_every_other_cell_comes_out_as_it_went_in(name, count, tmp_path):
    rows, answers = random_rows(Random(f"{name} {count}"), count)
    WRITERS[name](rows, path := tmp_path / name)
    expected = [(row["id"], row["note"], answer) for row, answer in zip(rows, answers, strict=True)]
    results = evaluate(path, workers=3)
    tables = [results.to_pandas().to_dict("records"), pa.table(results).to_pylist()]
    tables.append(pa.table(pickle.loads(pickle.dumps(results))).to_pylist())
    tables.append(pa.table(results[::-1]).to_pylist()[::-1])
    for table in tables:
        assert [(row["id"], row["note"], row["time"]) for row in table] == expected
    assert pa.table(evaluate(path, workers=1)) == pa.table(results)
    for row, (id, note, answer) in zip(printed_rows(path), expected, strict=True):
        assert (row["id"], row["time"]) == (id, str(answer))
        assert row["note"] == note or (row["note"] == f"'{note}" and {"=", "-"} & set(note))


@seeds
def test_an_open_quote_never_swallows_a_row_without_a_word(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "t.csv"
    for _ in range(50):
        notes = rng.choices(["plain", '"quoted"', '"two\nlines"'], k=5)
        broken = rng.randint(0, len(notes))
        notes.insert(broken, '"never closed')
        path.write_text("n,apples,turns,note\n" + "".join(f"6,3 4,3 D,{note}\n" for note in notes))
        line = 2 + sum(1 + note.count("\n") for note in notes[:broken])
        with pytest.raises(CaseError, match=f"line {line}: .*quote"):
            evaluate(path)


SIDES = ["6", "6.0", "6e0", "1e+01", "\uff16", " 7", "6.5", "0", "six", "", "-3"]
APPLES = ["", "3 4", "3.0 4.0; 2 5", "\uff13 \uff14", "[(3, 4)]", "3", "30 4", "NA"]
TURNS = ["", "3 D", "3e0 d", "[[3, 'L']]", "3 R", "3 D; 3 L"]
HEADERS = [
    ["id", "n", "apples", "turns"],
    ["id", "N", " Apples", "TURNS"],
    ["N", "n", "apples", "turns"],
    ["input", "n", "apples", "turns"],
]


@seeds
@pytest.mark.parametrize("header", HEADERS, ids=",".join)
def test_a_file_and_its_dataframe_agree(header, seed, tmp_path):
    rng = Random(seed)
    sides = rng.sample(SIDES, rng.randint(1, 4))
    cells = [["x", rng.choice(sides), rng.choice(APPLES), rng.choice(TURNS)] for _ in range(40)]
    with_csv_module(
        [dict(zip(header, row, strict=True)) for row in cells], path := tmp_path / "t.csv"
    )
    frame = pd.read_csv(path)
    frame.to_parquet(tmp_path / "t.parquet")
    frame.to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    expected = evaluate(path, errors="collect").time.tolist()
    for source in (
        frame,
        frame.to_dict("records"),
        frame.to_dict("list"),
        pd.read_csv(path, dtype=object),
        pl.read_csv(path, infer_schema_length=0),
        pl.read_csv(path, infer_schema_length=0).to_dicts(),
        arrow_csv.read_csv(path),
        tmp_path / "t.parquet",
        tmp_path / "t.jsonl",
    ):
        assert evaluate(source, errors="collect").time.tolist() == expected


PANDAS_WRITERS = {
    "t.csv": lambda frame, path, **options: frame.to_csv(path, **options),
    "t.tsv": lambda frame, path, **options: frame.to_csv(path, sep="\t", **options),
    "t.xlsx": lambda frame, path, **options: frame.to_excel(path, **options),
}


def random_frame(rng):
    """Its lists are Python's own objects or texts, and some of its rows are no case."""
    rows, _ = random_rows(rng, 30)
    for row in rows:
        n = row["n"]
        apples = [(rng.randint(2, n + 1), rng.randint(1, n)) for _ in range(rng.randint(0, 3))]
        turns = [(t, rng.choice("LD")) for t in rng.sample(range(1, 20), rng.randint(0, 3))]
        keyed = [{"row": r, "col": c, "ripe": True} for r, c in apples]
        row["apples"] = rng.choice([row["apples"], apples, keyed, set(apples), None])
        row["turns"] = rng.choice([row["turns"], turns, dict(turns), [*map(list, turns)], None])
        row["n"] = rng.choices([n, float(n), None, 2.5], [20, 3, 1, 1])[0]
        row["note"] = row["note"].replace("\x1b", "")  # a workbook cannot hold it
        row["eaten"] = apples[:1]
    # Only a list with no brackets is ambiguous beside another, so these come first.
    return pd.DataFrame(rows)[["eaten", *rng.sample(["id", "n", "apples", "turns", "note"], 5)]]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", PANDAS_WRITERS)
def test_whatever_pandas_writes_gives_the_results_of_its_frame(name, seed, tmp_path):
    frame = random_frame(rng := Random(seed))
    options = {"index": rng.random() < 0.5, "na_rep": rng.choice(["", "NA", "NaN"])}
    PANDAS_WRITERS[name](frame, path := tmp_path / name, **options)
    expected = list(evaluate(frame, errors="collect"))
    assert list(evaluate(path, errors="collect")) == expected
    assert sum(map(bool, expected)) > 10


TYPED_SIDES = [[6, 9, 0, None], [6.0, 6.5, None], ["6", "x", None]]
TYPED_APPLES = [[[[3, 4]], [], None, [[30, 4]], [[3, None]]], ["3 4", "", None, "3"], [None]]
TYPED_TURNS = [
    [[{"time": 3, "turn": "D"}], [], None, [{"time": 3, "turn": None}]],
    [["3 D", "5 L"], None, ["3 R"]],
    ["3 D", "NA", None],
    [None],
]


@pytest.mark.parametrize("seed", range(40))
def test_a_file_and_its_dataframe_agree_on_nulls_and_typed_cells(seed, tmp_path):
    rng = Random(seed)
    kinds = {"n": TYPED_SIDES, "apples": TYPED_APPLES, "turns": TYPED_TURNS}
    kinds = {name: rng.choice(choices) for name, choices in kinds.items()}
    rows = [{name: rng.choice(cells) for name, cells in kinds.items()} for _ in range(30)]
    filled = [(row["n"], row["apples"] or [], row["turns"] or []) for row in rows]
    expected = evaluate(filled, errors="collect").time.tolist()
    lines, parquet, sheet = (tmp_path / f"t.{suffix}" for suffix in ("jsonl", "parquet", "csv"))
    lines.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    pq.write_table(table := pa.Table.from_pylist(rows), parquet)
    pd.DataFrame(rows).to_csv(sheet)
    for source in (
        *(lines, parquet, sheet, rows, table, table.to_pydict()),
        [tuple(row.values()) for row in rows],
        *(pd.read_json(lines, lines=True), pd.read_parquet(parquet), pd.read_csv(sheet)),
        pd.read_parquet(parquet, dtype_backend="pyarrow"),
        pd.read_csv(sheet).convert_dtypes().to_dict("records"),
        *(pl.read_ndjson(lines), pl.read_parquet(parquet), pl.read_csv(sheet)),
    ):
        assert evaluate(source, errors="collect").time.tolist() == expected


@seeds
def test_a_frames_texts_are_read_alike_whatever_stands_beside_them(seed):
    rows, _ = random_rows(rng := Random(seed), 500)
    for row in rng.sample(rows, 200):
        name = rng.choice(["apples", "turns"])
        at = rng.randint(0, len(row[name]))
        row[name] = row[name][:at] + rng.choice(["", "0", "]", " ", "L"]) + row[name][at + 1 :]
    alone, together = (evaluate(x, errors="collect") for x in (rows, pa.Table.from_pylist(rows)))
    assert (list(together), together.errors) == (list(alone), alone.errors)


@pytest.mark.parametrize("name", ["input", "Input", "case"])
def test_a_file_and_its_dataframe_agree_on_one_column_of_texts(name, tmp_path):
    frame = pd.DataFrame({name: ["9\n0\n1\n5 D", "4 0 0"]})
    frame.to_csv(tmp_path / "t.csv", index=False)
    frame.set_axis([7, 3]).to_parquet(tmp_path / "t.parquet")
    frame.to_json(tmp_path / "t.json", orient="records")
    for source in frame, frame.to_dict("records"), *tmp_path.iterdir():
        assert evaluate(source).time.tolist() == [14, 4]
