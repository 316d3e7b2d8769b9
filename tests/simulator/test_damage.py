"""Where a file is damaged or could be read in two ways, nothing is chosen and nothing vanishes."""

import gzip
import json
from random import Random

import pytest
from helpers import command, need_module

from snake_dummy import CaseError, evaluate

pa = need_module("pyarrow")

REST = "the rest of the file was not read"
DAMAGE = [b"", *(bytes([byte]) for byte in b"\"'{}[],;\t\n\\\0 7x\xff"), b'""', b"\xea\xb9"]


def quoted(cell):
    return '"' + str(cell).replace('"', '""') + '"'


def typed(row):
    return row | {name: json.loads(row[name]) for name in ("apples", "turns")}


def bare(row):
    lists = {
        name: " | ".join(f"{a} {b}" for a, b in pairs)
        for name, pairs in typed(row).items()
        if name in ("apples", "turns")
    }
    return (row | lists | {"note": "ok"}).values()


# The text before the rows, that of a row, and that after them.
FORMS = {
    "quoted.csv": ("id,n,apples,turns,note\n", lambda row: ",".join(map(quoted, row.values())), ""),
    "bare.csv": ("id;n;apples;turns;note\n", lambda row: ";".join(map(str, bare(row))), ""),
    "mixed.tsv": (
        "id\tn\tapples\tturns\tnote\n",
        lambda row: "\t".join([*map(str, [*bare(row)][:-1]), quoted(row["note"])]),
        "",
    ),
    "t.jsonl": ("", lambda row: json.dumps(typed(row), ensure_ascii=False), ""),
    "t.json": ("[\n", lambda row: json.dumps(typed(row), ensure_ascii=False) + ",", "]"),
    "spread.json": ("", lambda row: json.dumps(typed(row), indent=1), ""),
}


def sound_rows(rng):
    return [
        {
            "id": f"row{number}",
            "n": rng.randint(5, 9),
            "apples": json.dumps([[2, rng.randint(1, 5)]] * rng.randint(0, 2)),
            "turns": json.dumps([[2, "D"], [4, "L"]][: rng.randint(0, 2)]),
            "note": rng.choice(["", "김", 'a "b"', "two\nlines", "{x}, [y]"]),
        }
        for number in range(6)
    ]


@pytest.mark.parametrize("name", FORMS)
def test_damage_in_one_place_costs_no_other_row_without_a_word(name, tmp_path):
    rng, path = Random(name), tmp_path / name
    top, write, end = FORMS[name]

    def read(rows):
        path.write_bytes(top.encode() + b"\n".join(rows) + b"\n" + end.encode())
        results = evaluate(path, errors="collect")
        table = pa.table(results).to_pylist()
        return [(row.get("id"), row.get("note"), row["time"]) for row in table], results

    for _ in range(600):
        rows = [write(row).encode() for row in sound_rows(rng)]
        before, _ = read(rows)
        hit = rng.randrange(len(rows))
        at = rng.randrange(len(rows[hit]))
        rows[hit] = (
            rows[hit][:at] + rng.choice(DAMAGE) + rows[hit][at + rng.choice([0, 1, 1, 99]) :]
        )
        after, results = read(rows)
        assert after[:hit] == before[:hit], rows[hit]
        if REST in repr(results):
            assert results.errors[len(results) - 1].endswith(REST)
        else:
            assert [row for row in after if row in before[hit + 1 :]] == before[hit + 1 :], rows[
                hit
            ]
        if name == "t.jsonl":  # where a line is a row, whatever the line before held
            assert len(rows) - 1 <= len(after) <= len(b"\n".join(rows).splitlines())
            assert REST not in repr(results)


@pytest.mark.parametrize("row", ["{} 0 0", '{{"input": "{} 0 0"}}', "a,{},,"])
def test_a_cut_gzip_gives_its_sound_rows_first(row, tmp_path):
    text = "id,n,apples,turns\n" * ("a," in row) + "\n".join(map(row.format, range(1, 3000)))
    (path := tmp_path / "t.gz").write_bytes(gzip.compress(text.encode())[:-900])
    *times, _ = (results := evaluate(path, errors="collect")).time.tolist()
    assert times == list(range(1, max(1000, len(results))))
    assert results.errors[len(times)].endswith(
        f"this gzip file is damaged: it is cut short; {REST}"
    )


def test_the_summary_and_the_command_say_that_the_rest_was_not_read(save):
    path = save("4 0 0\n6\n2\n3 4\n1\n3 D\n5 0 0\n7 0 0", "t.in")
    results = evaluate(path, errors="collect")
    assert (len(results), REST in repr(results), REST in results._repr_html_()) == (2, True, True)
    assert REST not in repr(results[:1])
    assert REST in command("solve", path, "--keep-going").stderr
    assert REST not in repr(evaluate(save("4 0 0\n6\n2\n3 4", "t.in"), errors="collect"))


def test_answers_are_never_paired_across_a_rest_that_was_not_read(save, tmp_path):
    path = save("4 0 0\n6\n2\n3 4\n1\n3 D\n5 0 0", "1.in")
    assert evaluate(path, errors="collect", answers=[4, 9, 5]).correct.tolist() == [True, False]
    save("7 0 0", "2.in")
    with pytest.raises(ValueError, match=f"cannot be paired.*{REST}"):
        evaluate(tmp_path, errors="collect", answers=[4, 9, 5, 7])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kim,6,,\nid,n,apples,turns\nlee,6,,", "line 1: this line stands above"),
        ("Title\nkim,6,3 4,3 R\nid,n,apples,turns\nlee,6,,", "line 2: this line stands above"),
        ("kim,4 0 0\nid,input\nlee,5 0 0", "line 1: this line stands above"),
        ("id,input\nkim,4 0 0\n\nn,apples,turns\n6,,", "line 2: this line stands above"),
        ('id,input,note\n1,4 0 0,"a\n2,5 0 0,b"', "line 2: a quoted cell .* holds whole rows"),
        ('note,n,apples,turns\n"a,6,,\nb",7,"3 4",', "line 2: a quoted cell .* holds whole rows"),
        ("n;apples;turns\n5000;1.000 2;", "line 2, apples: .*1.000 could be 1 or 1000"),
        ("n\tapples\tturns\n1.000\t\t", "line 2, n: .*1.000 could be 1 or 1000"),
        ("n;turns;apples;x\n6;;(3, 4);(2, 5)", r'line 2: "\(2, 5\)" is either'),
        ("n;turns;apples;x\n6;;[3 4];[2 5]", r'line 2: "\[2 5\]" is either'),
        ("n;apples;turns;x\n6;;('3', 'D');('5', 'L')", "line 2: .* is either"),
        ("n;turns;apples;x\n6;;{'row': 3, 'col': 4};{'row': 2, 'col': 5}", "line 2: .* is either"),
        ("n;apples;turns;x\n6;;3:D;5:L", 'line 2: "5:L" is either'),
        ("n,turns,apples,x\n6,,3 4, 2 5", 'line 2: "2 5" is either'),
        ("n;apples;turns;given\n1;;;1.000", "line 2, the answer: .*could be 1 or 1000"),
    ],
)
def test_what_can_be_read_in_two_ways_is_refused(text, cause, save):
    with pytest.raises(CaseError, match=cause):
        evaluate(save(text, "t.csv"), answers="given" if "given" in text else None)


@pytest.mark.parametrize(
    "text",
    [
        "Results,2026,12,30\n\nid,n,apples,turns\na,6,3 4,3 D",
        'note,n,apples,turns\n"one, two, three,\nfour, 5, 6, 7\nend",6,3 4,3 D',
        'n,apples,turns\n6,"3,4\n2,5","3,D\n15,L"',
        'id,input,note\na,"6\n1\n3 4\n1\n3 D","x,y\nz,w"',
        "n;apples;turns;mark\n6.0;3 4;3 D;1.000",
        "n,apples,turns\n6.000,3 4,3 D",
        "n,turns,apples,at\n6,3 D,3 4,12:30",
        "n\tapples\teaten\tturns\n6\t[(3, 4), (2, 5)]\t[(3, 4)]\t[(3, 'D')]",
        "n;apples;eaten;turns;made\n6;[[3, 4]];[[3, 4]];{3: 'D'};{3: 'D'}",
        "n;apples;eaten;turns\n6;['3 4'];['3 4'];3 D",
        'n,apples,turns,prompt\n6,3 4,3 D,"Examples:\n6,3 4,3 D,9\n5,,2 D,7\nNow you"',
    ],
)
def test_what_only_looks_like_that_is_read(text, save):
    assert evaluate(save(text, "t.csv")).time.tolist() == [9]


def test_an_ambiguous_cell_costs_only_its_row(save):
    path = save('id,input,note\n1,4 0 0,"a\n2,5 0 0,b"\n3,7 0 0,c', "t.csv")
    results = evaluate(path, errors="collect")
    assert (results.time.tolist(), REST in repr(results)) == ([-1, 7], False)


def test_a_folder_names_the_subfolders_that_it_passed_over(save, tmp_path, capsys):
    save("4 0 0", "a.in")
    save("5 0 0", "week2/b.in")
    assert evaluate(tmp_path).time.tolist() == [4]
    assert "week2 was passed over, as it is a folder" in capsys.readouterr().err
