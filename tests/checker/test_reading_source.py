"""Source code is read as its compiler reads it, and an edit is tried in a copy."""

from contextlib import closing

import pytest
from helpers import ROOT, python, right, said

from snake_dummy import Source, check, suite
from snake_dummy._check import languages
from snake_dummy._check.languages.edits import applied, removed, replaced
from snake_dummy._check.process.runs import Limits
from snake_dummy._check.process.scheduler import Scheduler
from snake_dummy._check.process.workspace import Workspace
from snake_dummy._check.solution.loading import code_of, subject_of


def code(text, language):
    return code_of(Source(text, language))


@pytest.mark.parametrize("suffix", ["py", "c", "cpp", "java", "js", "kt", "rs"])
def test_a_solution_is_whole_and_prints_once_and_its_comment_is_neither(suffix):
    text = (ROOT / f"tests/solutions/right.{suffix}").read_text()
    mark = "# " if suffix == "py" else "// "
    for source, count in (text, 1), ("".join(mark + line for line in text.splitlines(True)), 0):
        found = code(source, suffix)
        assert (found.is_whole, len([*found.language.prints(found.syntax)])) == (count, count)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("py", 's = "뱀 # a"; f = open("in.txt")  # open("no")'),
        ("c", 'int main() { puts("뱀//b"); fopen("in.txt", "r"); /* fopen("no", "r"); */ }'),
        ("cpp", 'int main() { auto s = "뱀//b"; std::ifstream in("in.txt"); }'),
        ("java", 'class A { String s = "//"; Object f = new FileReader(new File("in.txt")); }'),
        ("js", 'const s = "뱀//b", t = fs.readFileSync("in.txt"); // readFileSync("no")'),
        ("kt", 'fun main() { val s = "뱀//b"; File("in.txt").readLines() }'),
        ("rs", 'fn main() { let s = "뱀//b"; File::open("in.txt"); io::read_to_string(a); }'),
    ],
)
def test_the_one_file_that_is_opened(suffix, text):
    found = code(text, suffix)
    (opening,) = found.language.opens(found.syntax)
    assert '"in.txt"' in opening.path.text


def test_slashes_in_a_string_begin_no_comment():
    assert code('const char* s = "a//b"; int main() {}', "cpp").is_whole
    assert languages.plainly('const s = "a//b"; console.log(require("fs"));').suffixes == ("js",)


@pytest.mark.slow
def test_a_comment_is_not_blamed_for_splitting_on_crlf():
    edits = {r".split(/\s+/)": r'.split("\r\n").flatMap((line) => line.split(" "))'}
    text = '// was: text.split("\\r\\n")\n' + right("js", edits)
    assert "Line 2 splits" in said(check(Source(text, "js"), count=5, timeout=2))


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("py", "a; f(1,\n 2); b\nc", "a; \nb\nc"),
        ("py", "a; f()\nc", "a\nc"),
        ("py", "if a:\n    f()\nc", "if a:\n    pass\nc"),
        ("c", "int g() {\n  if (a) f();\n  b; }", "int g() {\n  if (a) {}\n  b; }"),
        ("c", "int g() {\n  f();\n  b; }", "int g() {\n\n  b; }"),
    ],
)
def test_a_removed_statement_leaves_its_lines(suffix, before, after):
    (call,) = code(before, suffix).syntax.calls("f")
    assert applied(removed(call.statement), before) == after


def test_a_deep_source_is_read():
    assert code("int main() { if (a) b;" + " else if (a) b;" * 5000 + "}", "c").is_whole


OFFSET = 1


def helper(n):
    return n + 100


class Board:
    def side(self, n):
        return helper(n) + 1000


def solve(n, apples, turns):
    return Board().side(n) + OFFSET


@pytest.mark.parametrize("solution", [solve, Source("print(int(input()) + 100 + 1000 + 1)")])
def test_an_edit_changes_only_a_copy(solution):
    with closing(Workspace()) as workspace:
        given = code_of(solution) or solution
        scheduler = Scheduler(1, workspace.stopping)
        with closing(subject_of(given, Limits(30, 1024), scheduler, workspace)) as subject:
            first, second, *_ = subject.code.syntax.find("number")
            folders = set(workspace.root.iterdir())
            with subject.edited(replaced(first, "200") + replaced(second, "0")) as copy:
                assert copy.ask(suite(1))[0].answer == 207
            assert set(workspace.root.iterdir()) == folders
            assert subject.confirm(suite(1)[0]).answer == 1107


def test_the_simulator_loads_no_parser():
    loaded = python("""
        import sys
        from snake_dummy._cli import main
        sys.argv[1:] = ["solve", "--example"]
        main(), sd.simulate(2, [], [])
        print([name for name in sys.modules if "tree_sitter" in name])
    """)
    assert loaded.endswith("[]")
