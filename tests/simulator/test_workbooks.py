"""Workbooks, as people really keep their cases in them."""

import datetime
import io
import pickle
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from helpers import command, need_module

from snake_dummy import CaseError, evaluate, read_cases

HEADER = ["n", "apples", "turns"]
NINE = [6, "3 4", "3 D"]


@pytest.fixture
def workbook(tmp_path):
    """Saves sheets of rows. `xml` rewrites the first one, to hold what openpyxl would not write."""

    def save(*rows, name="t.xlsx", merge=(), xml=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, sheet_rows in (sheets or {"S": rows}).items():
            sheet = book.create_sheet(title)
            for row in sheet_rows:
                sheet.append(row)
            for cells in merge:
                sheet.merge_cells(cells)
        book.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(tmp_path / name, "w") as new:
            for member in old.namelist():
                text = old.read(member).decode()
                new.writestr(member, xml(text) if xml and member.endswith("sheet1.xml") else text)
        return tmp_path / name

    return save


def table(results):
    return need_module("pyarrow").table(results).to_pydict()


def test_a_row_has_its_sheet_its_number_and_its_other_cells(workbook):
    path = workbook(
        ["Week 3"],
        [],
        ["ID", " N", "Apples", "TURNS", "on", "note"],
        ["007", *NINE, datetime.date(2026, 3, 2), 'two\n"lines", and; more'],
        [],
        [8, 4.0, None, None, datetime.datetime(2026, 3, 2, 9, 30), True],
    )
    results = table(pickle.loads(pickle.dumps(evaluate(path))))
    assert results["source"] == [f"{path}[S]:4", f"{path}[S]:6"]
    assert (results["ID"], results["time"]) == (["007", "8"], [9, 4])
    assert results["on"] == ["2026-03-02", "2026-03-02 09:30:00"]
    assert results["note"] == ['two\n"lines", and; more', "TRUE"]


def test_an_id_keeps_the_zeros_of_its_format(workbook):
    book = openpyxl.load_workbook(path := workbook(["id", *HEADER], [7, *NINE]))
    book.active["A2"].number_format = "000"
    book.save(path)
    assert table(evaluate(path))["id"] == ["007"]


def test_each_sheet_with_the_header_is_read_and_the_others_are_named(workbook, capsys):
    path = workbook(
        About=[["Notes"], ["Count the apples and turns."]],
        One=[HEADER, [4]],
        Empty=[],
        Two=[["turns", "who", "apples", "n"], [None, "kim", None, 5]],
        Texts=[["case"], ["6 1 3 4 1 3 D"], ["7_x000D_\n0_x000D_\n0"]],
    )
    assert [case.outcome().time for case in read_cases(path)] == [4, 5, 9, 7]
    assert capsys.readouterr().err == ""
    done = command("solve", path, "--csv")
    assert done.stdout.splitlines()[0].startswith("source,who,time")
    assert re.findall(r"\[(\w+)\] was passed over", done.stderr) == ["About"]


def test_a_sheet_whose_header_is_misspelt_is_not_passed_over(workbook):
    path = workbook(One=[HEADER, NINE], Two=[[], ["n", "apple", "turns"], NINE])
    with pytest.raises(CaseError, match=r'\[Two\], row 2: this header has no column "apples"'):
        evaluate(path)


@pytest.mark.parametrize("cell", ["#REF!", "#N/A", "#DIV/0!", "#NAME?", "=A1", '=B2&""'])
def test_a_cell_that_was_not_worked_out_refuses_its_row_if_it_is_part_of_the_case(cell, workbook):
    rows = [[*NINE[:at], cell, *NINE[at + 1 :]] for at in range(4)]
    results = evaluate(workbook([*HEADER, "other"], *rows), errors="collect")
    assert results.time.tolist() == [-1, -1, -1, 9]
    cause = "formula with no stored value" if cell[0] == "=" else "error value"
    for at, name in enumerate(HEADER):
        assert re.search(rf"\[S\], row {at + 2}, {name}: .* {cause}", results.errors[at])


def test_a_formula_gives_its_stored_value_even_an_empty_one(workbook):
    def stored(xml):
        for cell, value in ("B2", "3 4"), ("C2", "3 D"), ("C3", ""):
            pattern = rf'<c r="{cell}"[^>]*>(<f>.*?</f>).*?</c>'
            xml, count = re.subn(pattern, rf'<c r="{cell}" t="str">\1<v>{value}</v></c>', xml)
            assert count == 1
        return xml

    path = workbook(HEADER, [6, "=X1", "=Y1"], [4, None, "=Z1"], xml=stored)
    assert evaluate(path).time.tolist() == [9, 4]


def test_a_merged_cell_counts_in_each_of_its_rows(workbook):
    rows = [["Title"], HEADER, NINE, [6, "3 4"], [None, "2 5"], [4]]
    path = workbook(*rows, merge=["A1:C1", "C3:C5", "A4:A5"])
    assert evaluate(path).time.tolist() == [9, 9, 9, 4]


def test_no_row_is_lost_to_a_wrongly_stated_size(workbook):
    path = workbook(HEADER, NINE, [4], xml=lambda xml: xml.replace('ref="A1:C3"', 'ref="A1"'))
    assert evaluate(path).time.tolist() == [9, 4]


def test_a_list_is_never_taken_to_go_on_in_the_next_cell_but_a_point_is_doubted(workbook):
    path = workbook(["n", "apples", "eaten", "turns"], [6, "3 4", "2 5", "3 D"], ["1.000"])
    results = evaluate(path, errors="collect")
    assert (results.time[0], "could be 1 or 1000" in results.errors[1]) == (9, True)


def test_answers_an_open_file_and_a_folder(workbook, tmp_path, capsys):
    path = workbook([*HEADER, "given"], [*NINE, 9], [*NINE, 8.5])
    assert evaluate(path, answers="given").correct.tolist() == [True, False]
    assert evaluate(io.BytesIO(path.read_bytes())).time.tolist() == [9, 9]
    workbook(["name", "mark"], ["kim", 3], name="marks.xlsx")
    (tmp_path / "~$t.xlsx").write_bytes(b"\x03kim")
    assert evaluate(tmp_path).time.tolist() == [9, 9]
    assert re.findall(r"(\w+.xlsx) was passed over", capsys.readouterr().err) == ["marks.xlsx"]
    (tmp_path / "t.csv").write_text("n,apples,turns\n4,,")
    assert evaluate(tmp_path).time.tolist() == [4]
    assert "t.xlsx was passed over, as the folder has .csv files" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "start", "cause"),
    [
        ("t.xlsx", b"PK\3\4 cut short", "is damaged"),
        ("t.xlsx", b"", "is damaged"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "locked with a password"),
        ("t.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .xlsx or as CSV"),
        ("t.ods", b"PK\3\4", "save it as .xlsx or as CSV"),
    ],
)
def test_a_workbook_that_cannot_be_opened_says_why(name, start, cause, tmp_path):
    (path := tmp_path / name).write_bytes(start)
    with pytest.raises(CaseError, match=f"{name}: .*{cause}"):
        evaluate(path)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (lambda xml: xml[: len(xml) * 3 // 4], "is damaged"),
        (lambda xml: xml.replace('<row r="2"', '<row r="999999999999"'), "over 1,048,576 rows"),
        (lambda xml: xml.replace('r="C1"', 'r="XFD1"').replace('r="2"', 'r="9000"'), "256 MiB"),
    ],
)
def test_a_damaged_sheet_says_why(xml, cause, workbook):
    with pytest.raises(CaseError, match=cause):
        evaluate(workbook(HEADER, NINE, xml=xml))


def test_a_workbook_past_the_limit_is_not_unpacked(workbook):
    path = workbook(HEADER, NINE)
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/big.xml", "w") as member,
    ):
        for _ in range(257):
            member.write(bytes(1 << 20))
    with pytest.raises(CaseError, match="unpacks past the limit of 256 MiB"):
        evaluate(path)


def test_a_workbook_with_no_case_is_an_error(workbook):
    with pytest.raises(CaseError, match="no sheet has rows under a header"):
        evaluate(workbook(One=[HEADER], Two=[["kim", 3]]))


def test_openpyxl_is_loaded_only_for_a_workbook(save):
    code = "import snake_dummy as sd, sys; sd.evaluate(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, save("4 0 0", "t.in")], text=True)
    assert "snake_dummy._batch.sources.files" in loaded
    assert "openpyxl" not in loaded
