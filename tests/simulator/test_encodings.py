"""A file is UTF-8, or what its mark or its user says. Nothing is guessed."""

import gzip

import pytest
from helpers import ROOT, command, need_module

from snake_dummy import CaseError, evaluate, read_cases

pa = need_module("pyarrow")

NAMES = {
    "cp949": ["김민수", "똠방", "뱀"],
    "cp1252": ["Hélène", "Größer", "Zoë"],
    "gbk": ["李涛", "马平"],
    "shift_jis": ["表示", "ソフト"],  # their second bytes are backslashes
    "utf-16-le": ["김", "😀"],
}
FORMS = {
    "t.csv": ("id,input\n", "{},4 0 0\n"),
    "t.jsonl": ("", '{{"id": "{}", "input": "4 0 0"}}\n'),
}


def ids_and_errors(path, **options):
    results = evaluate(path, errors="collect", **options)
    return pa.table(results).to_pydict().get("id"), results.errors


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("encoding", NAMES)
def test_the_encoding_is_told(encoding, name, save):
    header, row = FORMS[name]
    ids = NAMES[encoding] * 20_000  # so that characters lie across the ends of chunks
    path = save(header + "".join(map(row.format, ids)), name, encoding)
    assert ids_and_errors(path, encoding=encoding) == (ids, {})
    path.write_bytes(gzip.compress(path.read_bytes()))
    assert ids_and_errors(path, encoding=encoding) == (ids, {})
    with pytest.raises(CaseError, match=r"UTF-16 with no|--encoding.*encoding=.*CSV UTF-8"):
        evaluate(path)


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    ("encoding", "bad"),
    [("utf-8", b"\xc8\xab\xb1"), ("cp949", b"\xb1"), ("cp1252", b"\x81"), ("utf-16-le", b"\0\xd8")],
)
def test_a_row_that_does_not_decode_is_refused_alone(encoding, bad, name, tmp_path):
    header, row = FORMS[name]
    id = NAMES.get(encoding, ["김"])[0]
    text = (header + "".join(map(row.format, [id, "?", id]))).encode(encoding)
    (path := tmp_path / name).write_bytes(text.replace("?".encode(encoding), bad))
    ids, errors = ids_and_errors(path, encoding=encoding)
    assert (ids, list(errors)) == ([id, None, id], [1])
    assert "not in the encoding" in errors[1]


def test_a_header_that_does_not_decode_is_refused_and_a_title_is_not(save):
    with pytest.raises(CaseError, match="line 1: this is not in the encoding"):
        evaluate(save("이름,input\nkim,4 0 0", "t.csv", "cp949"))
    assert evaluate(save("성적\nid,input\nkim,4 0 0", "t.csv", "cp949")).time.tolist() == [4]


@pytest.mark.parametrize(
    "words", ["solve", "show", "trace", "run examples/right.py", "check examples/right.py -d"]
)
def test_each_command_that_reads_cases_takes_an_encoding(words, save):
    path = save("id,input\n김,9 0 1 5 D", "t.csv", "cp949")
    count = ["--count", "1"] if "check" in words else []
    assert command(*words.split(), path, *count, cwd=ROOT).returncode == 2
    assert command(*words.split(), path, *count, "--encoding", "CP949", cwd=ROOT).returncode == 0


@pytest.mark.parametrize("name", ["klingon", "hex"])
def test_an_unknown_encoding_is_named(name, save):
    with pytest.raises(ValueError, match=f"encoding: '{name}' is unknown"):
        read_cases(save("4 0 0", "t.in"), encoding=name)
