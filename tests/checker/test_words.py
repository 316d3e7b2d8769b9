"""English and Korean."""

import ast
import re
from string import Formatter

import pytest
from helpers import ROOT, command, right

from snake_dummy import Case, Source, check, grade, simulate, suite
from snake_dummy._check.explain.clues.events import traits
from snake_dummy._draw.text_layout import width
from snake_dummy._puzzle.mistakes import MISTAKES
from snake_dummy._words import sections


def placeholders(lang):
    return {
        (section, key): {name for _, name, _, _ in Formatter().parse(text) if name}
        for section, texts in sections(lang).items()
        for key, text in texts.items()
    }


def test_both_languages_have_the_same_messages_and_placeholders():
    assert placeholders("ko") == placeholders("en")


def test_every_mistake_and_every_clue_has_its_words():
    words = sections("en")
    assert {*MISTAKES} <= words["does"].keys() <= words["fix"].keys()
    events = {event for case in suite() for event in traits(case).events}
    sizes = {f"{size}_{side}" for size in traits(suite(1)[0]).sizes for side in ("over", "under")}
    assert events | sizes == words["clue"].keys()


@pytest.mark.parametrize(
    ("edits", "terms"),
    [({"apple[r][c] = False": "pass"}, "틀렸습니다 반례"), ({"print(t)": "[][t]"}, "런타임 에러")],
)
@pytest.mark.slow
def test_a_korean_report_uses_the_judges_terms_and_fits_the_screen(edits, terms):
    report = check(Source(right("py", edits)), lang="ko", timeout=30)
    assert all(term in str(report) and term in report.to_html() for term in terms.split())
    assert max(map(width, str(report).splitlines())) <= 80
    assert not re.search(r"\b(?:the|snake|second)\b", str(report).partition("\n---")[0])


def test_korean_grades(tmp_path):
    grade([lambda *case: simulate(*case) + 1], count=3, lang="ko").save(tmp_path)
    assert "실수별" in (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "time-off-by-one" in (tmp_path / "grades.csv").read_text(encoding="utf-8")


def test_no_sentence_of_the_checkers_bypasses_the_word_files():
    """Prose may stand only in a docstring, and in an error about the caller's input."""
    for path in (ROOT / "python/snake_dummy/_check").rglob("*.py"):
        tree, allowed = ast.parse(path.read_bytes()), set()
        for node in ast.walk(tree):
            called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            called = getattr(node, "name", None) or called
            if is_docstring or re.search(
                r"(?<!Compile)Error$|_error$|pass(ed)?_over$|getLogger", called
            ):
                allowed |= {*ast.walk(node)}
        texts = [
            n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in allowed
        ]
        prose = [
            text for text in texts if re.search(r"\b(?:the|it|is|was|by|needs) [a-z]+", str(text))
        ]
        assert (
            prose in ([], ["division by zero|FPE"], ["division by zero"])
            or "suite" in path.name
            or "tricky" in path.name
        ), path


def test_korean_where_english_once_remained(monkeypatch, save):
    assert "(종료 코드 3)" in str(check(Source("exit(3)"), lang="ko", count=1, timeout=30))
    assert (
        "뱀이 (1, 2) 칸으로 움직였습니다"
        in command("show", "-", "--at", 1, "--lang", "ko", stdin="5 0 0").stdout
    )
    assert '<html lang="ko">' in Case(5).replay().to_html(lang="ko")
    monkeypatch.setenv("PATH", "")
    with pytest.warns(UserWarning, match="kotlinc 프로그램이 필요합니다"):
        assert "미실행" in str(grade([Source("", "kt")], lang="ko"))
