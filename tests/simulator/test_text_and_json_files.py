import csv
import io
import json
import re
import textwrap

import pytest
from helpers import ROOT, command
from hypothesis import given
from hypothesis import strategies as st
from strategies import raw_cases

from snake_dummy import Case, CaseError, evaluate, read_cases

INPUTS = ROOT / "tests" / "inputs"
with open(INPUTS / "expected.tsv", encoding="utf-8", newline="") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

A, B = "7\n1\n1 3\n2\n3 D\n8 D\n", "9\n0\n1\n5 D\n"  # their answers are 12 and 14
B_JSON = '{"n": 9, "apples": [], "turns": [[5, "D"]]}'


def read(text):
    return list(read_cases(io.BytesIO(text.encode() if isinstance(text, str) else text)))


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_files_as_people_save_them(row):
    path = INPUTS / row["file"]
    if row["cause"] == "-":
        assert " ".join(str(case.outcome().time) for case in read_cases(path)) == row["answers"]
        return
    line = r"\d+" if row["error_line"] == "-" else row["error_line"]
    with pytest.raises(
        CaseError, match=rf"{row['file']}, line {line}: .*{re.escape(row['cause'])}"
    ):
        list(read_cases(path))


@pytest.mark.parametrize(
    "text",
    [
        f"2\ntc1\n{A}tc2\n{B}",
        f"title\n2\n{A}\n{B}",
        f"2\n{' '.join(A.split())}\n{' '.join(B.split())}",
        f"{A}Output\n12\n{B}EXPECTED:\n\n14",
        f"{A}## Answer\n```\n12\n```\n{B}",
        f"Expected\n12\nInput\n{A}{B}",
        f"{A}-> 12\n1. next\n2D board, saved 2026-01-05 12:00:00\n1.2 Samples\n{B}",
        f"{A}# 9 0 1 5 D\n{B}\x1a",
        f"{A}\ufeff{B}",
        f"{A}\n12\n\n{B}result\n14",
        (A + B).replace("\n", "<BR />\n", 3).replace("D\n", "D<br>"),
        (A + B).replace("\n", "\u2028"),
        (A + B).replace("7", "\uff17").replace("D", "\uff24"),
        f"{A}예제 출력\n11\n{B}".encode("cp949"),
        f"{A}{B}".encode("utf-32"),
        f"\ufeff{A}{B}".encode("utf-16-be"),
    ],
)
def test_more_ordinary_files(text):
    assert [case.outcome().time for case in read(text)] == [12, 14]


@pytest.mark.parametrize(
    ("text", "sound", "message"),
    [
        (f"3\n{A}{B}", 2, "line 1: this counts 3 cases, but the file ends after 2"),
        (f"1\n{A}{B}", 1, "line 8: more cases than the count of 1"),
        ("7\n2\n1 3\n4\n4\n0", 0, "line 4: .*a row and its column on two lines"),
        ("7\n1\n1\n3\n0", 0, "line 1 was read as the number of cases"),
        (f"{A}Output\n12\n13\n{B}", 1, "line 9: a lone number"),
        (f"{A}ans\n11\n", 1, "line 8: a lone number, and the case above ends at 12, not 11"),
        (f"{A}(10, L)", 0, "line 7: .* looks like one more turn"),
        (f"{A}L 10\n{B}", 0, "line 7: .* looks like one more turn"),
        (f'{A}[10, "D"], [11, "L"]', 0, "looks like one more turn"),
        ("a<br>b\n7<br>\n-1<br>", 0, "line 3: -1 cannot be"),
        (
            "\n// a note\n" + textwrap.indent(A, "# "),
            0,
            "only case is inside comments, from line 3",
        ),
        (f"{A}\n# gap\n10 L", 0, "line 9: more turn lines"),
        (f"{A}10L", 0, "line 7: more turn lines"),
        (f"{A}10 left", 0, "line 7: more turn lines"),
        (f"{A}---\n10 L", 1, "line 8: a case begins with n alone"),
        (f"{A}2 more cases", 1, "line 7: a case begins with n alone"),
        (f"{A}\0", 1, "line 7: this is a binary file"),
        (A.encode("utf-16-le"), 0, "UTF-16 with no byte-order mark"),
        (f"{A}next: {B_JSON}", 1, "line 7: this note holds a whole case"),
        (f"{A}{json.dumps(json.loads(B_JSON), indent=1)}", 1, "this note holds a whole case"),
        (f"{A}case 2: 9 1 1 4 0", 1, "this note holds a whole case"),
        (f"{A}text = {B!r}", 1, "this note holds a whole case"),
        ("7.0\n0\n0", 0, 'line 1: a case begins with n alone on its line, not with "7.0"'),
        ("7\n1\napples\n1 3\n0", 0, "line 3: expected apple 1 of 1"),
        ("7\n-1\n1 3\n0", 0, "line 2: -1 cannot be the number of apples"),
        ("7\n0\n3\n5 D\n2 L\n5 L", 0, "line 6: second 5 already has a turn"),
        ("7 1 1 3 2 3 D", 0, "not a whole case on one line: it ends before the last turn"),
        ("7 1 1 3 1 3 D 12", 0, '"12" follows its 1 turns'),
        ("7 0 1 3 \x1b[2J", 0, re.escape(r'"\u{1b}[2J" is not a turn')),
        (A.replace(" ", "\xa0").encode("cp1252"), 0, "line 3: expected apple 1.*encoding="),
        (f"{A}4\xa00\xa00".encode("cp1252"), 1, "line 7: this note holds a whole case"),
        ('{"n": {"0": 6}, "apples": {"0": []}, "turns": {"0": []}}', 0, 'orient="records"'),
        ("only a note", 0, "there is no case"),
        ("[]", 0, "there is no case"),
        (f"[{B_JSON},\n{B_JSON}", 2, "line 2: the file ends before the array's ]"),
        (f"[{B_JSON}, 5]", 1, "expected a JSON object"),
        ('{"n": 9,\n"apples": [,]}', 0, r"not valid JSON: .*\(line 2, column"),
        ('{"n": true, "apples": [], "turns": []}', 0, "line 1: n: expected a whole number"),
        ('{"n": 9, "n": 9}', 0, 'the key "n" is repeated'),
        ('{"n": ' + "9" * 5000 + "}", 0, "too many digits"),
        ('{"n": ' + "[" * 500_000 + "}", 0, "nested too deeply|not valid JSON"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_refused_after_the_sound_cases(text, sound, message):
    cases = read_cases(io.BytesIO(text.encode() if isinstance(text, str) else text))
    for _ in range(sound):
        next(cases)
    with pytest.raises(CaseError, match=message):
        next(cases)


@given(st.lists(raw_cases(), min_size=1, max_size=3), st.data())
def test_any_case_in_any_text_form_reads_back(raws, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    cases = [Case(*raw) for raw in raws]
    gap, tail = (
        pick(" ", "\t", ", ", "\xa0", "\u3000"),
        pick("", " ", "\u200b", " # 1", "//x", "\n"),
    )
    lines = pick([], [str(len(cases))])
    for case in cases:
        lines += pick([], ["---"], ["[예제 1]"], ["", "tc4"])
        text = pick(str.upper, str.lower)(str(case))
        body = pick(text.splitlines(), [" ".join(text.split())])
        lines += [line.replace(" ", gap) + tail for line in body]
        lines += pick([], ["ans: 20"], ["출력", "20"])
    text = "\n".join(lines).replace("\n", pick("\n", "\r\n", "\r"))
    assert read(text.encode(pick("utf-8", "utf-8-sig", "utf-16"))) == cases


@given(st.lists(raw_cases(), min_size=1, max_size=3), st.sampled_from([None, 0, 2]))
def test_any_case_in_any_json_form_reads_back(raws, indent):
    cases = [Case(*raw) for raw in raws]
    objects = [case.to_dict() | {"note": '"}\n{\\'} for case in cases]
    assert read(json.dumps(objects, indent=indent)) == cases
    assert read("\r\n".join(json.dumps(each, indent=indent) for each in objects)) == cases
    assert Case.parse(json.dumps(objects[0]).encode("utf-16")) == cases[0]


@given(st.binary() | st.text('{}[]",:n01 \nLD').map(lambda text: ('{"' + text).encode()))
def test_any_bytes_give_cases_or_a_case_error(data):
    try:
        assert read(data)
    except CaseError as error:
        assert re.match(r"<file>(, line \d+: |: .*(workbook|Parquet))", str(error))


def test_parse_takes_exactly_one_case():
    assert Case.parse(A) == Case.parse(A.encode()) == Case(7, ["1 3"], {3: "D", 8: "D"})
    with pytest.raises(CaseError, match="line 7: a second case begins here"):
        Case.parse(A + B)
    with pytest.raises(TypeError, match="expected str or bytes"):
        Case.parse(7)


def test_a_folder_gives_its_in_files_in_natural_order(tmp_path):
    with pytest.raises(CaseError, match=r"no \*\.in"):
        read_cases(tmp_path)
    (tmp_path / "b.txt").write_text(A)
    (tmp_path / "a.json").write_text(B_JSON)
    assert [case.n for case in read_cases(tmp_path)] == [9, 7]
    for n in 10, 2, 1:
        (tmp_path / f"case{n}.in").write_text(f"{n} 0 0")
    (tmp_path / "._case1.in").write_bytes(b"\0")
    assert [case.n for case in read_cases(str(tmp_path))] == [1, 2, 10]


def test_reading_is_lazy_and_leaves_the_file_open():
    file = io.StringIO(A * 100_000)
    assert next(read_cases(file)).n == 7
    assert 0 < file.tell() < len(A) * 50_000


def test_bad_sources():
    with pytest.raises(FileNotFoundError):
        read_cases("no such file")
    with pytest.raises(CaseError, match=r"use Case\.parse"):
        read_cases(A)
    with pytest.raises(TypeError, match="a path or an open file"):
        read_cases(A.encode())
    with (
        open(INPUTS / "powershell-utf16.in", encoding="utf-8") as file,
        pytest.raises(CaseError, match="open it with 'rb'"),
    ):
        next(read_cases(file))


NO_CASE = {
    "output1.txt": "12\n",
    "answers.txt": "9\r\n21\r\n",
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(snake)\n",
    "package.json": '{"name": "snake", "version": "1.0.0"}',
    "empty.txt": "",
}


def test_a_folder_passes_over_what_plainly_holds_no_case_and_the_command_says_so(save, tmp_path):
    for name, text in (NO_CASE | {"input": A, "input1.txt": B, "test3": A, "a.py": ""}).items():
        save(text, name)
    done = command("solve", tmp_path)
    assert (done.returncode, done.stdout.split()) == (0, ["12", "14"])
    assert {*re.findall(r"([\w.]+) was passed over", done.stderr)} == {*NO_CASE, "test3"}
    save(A, "sample.in")
    assert (
        "input1.txt was passed over, as the folder has .in files"
        in command("show", tmp_path).stderr
    )


@pytest.mark.parametrize("text", [A[:-4], "7\n0\n", '{"n": 7, "apples": []}', "7 1 1 3"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_damaged_case_in_a_folder_is_still_an_error(text, encoding, save, tmp_path):
    save(A, "a.txt")
    save(text, "b.txt", encoding)
    with pytest.raises(CaseError, match=r"b\.txt, line"):
        list(read_cases(tmp_path))


@given(raw_cases(), st.sampled_from(["\n", "\r\n", " "]), st.data())
def test_the_quick_way_through_one_text_agrees_with_the_reader(raw, line_end, data):
    text = str(Case(*raw)).replace("\n", line_end)
    at = data.draw(st.integers(0, len(text)))
    text = (
        text[:at]
        + data.draw(st.text(" \n\r019Dx", max_size=2))
        + text[at + data.draw(st.integers(0, 1)) :]
    )
    try:
        (case,) = read(text)
    except ValueError:
        assert evaluate([text], errors="collect").errors
    else:
        assert Case.parse(text) == case


def test_a_folder_finds_a_first_case_however_far_down_it_stands(save, tmp_path):
    save("6 0 0", "1.txt")
    save("# a note\n" * 50_000 + "7 0 0", "2.txt")
    save(json.dumps({"prompt": "x" * 400_000, "n": 8, "apples": [], "turns": []}), "3.jsonl")
    save("# a note\n" * 50_000, "4.txt")
    assert [case.n for case in read_cases(tmp_path)] == [6, 7, 8]
