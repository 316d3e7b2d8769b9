"""The command's options and help. Each subcommand's module has a `run` that takes its options."""

import argparse
import re
from typing import NoReturn

from snake_dummy._native import VERSION
from snake_dummy._support.messages import printable

FORMAT = """\
A case is n (the board's side), the number of apples, a "row col" line for each,
the number of turns, and a "second letter" line for each: L left, D right.
Cells count from 1. A file may hold several cases, with notes between them and
# comments, or JSON objects such as {"n": 6, "apples": [[3, 4]], "turns": [[3, "D"]]}.
A CSV, TSV, Parquet or .xlsx table has the columns n, apples and turns, or input.
"""

OVERVIEW = f"""\
examples:
  snake-dummy < case.in            answer as a contest solution would
  snake-dummy solve --example      answer the three sample cases
  snake-dummy solve in.csv --csv   add the results to a spreadsheet's rows
  snake-dummy show case.in         draw the crash
  snake-dummy trace case.in        list every second of the game
  snake-dummy check solution.py    find a case that a solution gets wrong, and why
  snake-dummy run main.py case.in  see a solution on a case of your own
  snake-dummy grade class/ -o out  grade a folder or a zip of solutions

{FORMAT}
exit status: 0 fine, 1 a solution or an answer is wrong, 2 bad input or usage, 130 Ctrl-C
"""

CHECK_NOTES = """\
A solution reads one case on standard input and prints the answer. It runs in a
sandbox where the system has one. One solution gets a full report, and several
get a table. The exit status is 1 if any of them fails.
"""

RUN_NOTES = """\
The solution gets just these cases, even beyond the contest's limits. To have a
failure shrunk and explained, use: snake-dummy check SOLUTION -d CASE_FILE
"""

GRADE_NOTES = """\
Every solution gets every case. They run in a sandbox, which needs Linux or WSL.
The exit status is 0 whatever the grades. After Ctrl-C, the solutions that were
finished are still printed and saved.
"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it may quote a file's name


def magic_parser() -> Parser:
    parser = Parser(prog="%%check", allow_abbrev=False, argument_default=argparse.SUPPRESS)
    parser.add_argument("language", nargs="?", help="py, cpp, java, ... (default: py)")
    _running(parser, "a file or a folder of your own cases, to be tried first")
    return parser


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="snake-dummy",
        description="Simulate the snake puzzle Dummy: at which second does the snake crash?",
        epilog=OVERVIEW,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, notes, add_options in (
        ("solve", "print the second of the crash for each case", FORMAT, _solve),
        ("show", "draw a case's board, or save its picture or replay", FORMAT, _show),
        ("trace", "list every second of each case", FORMAT, _trace),
        ("generate", "make cases in which things happen", None, _generate),
        ("check", "test solutions, and explain where they go wrong", CHECK_NOTES, _check),
        ("run", "run a solution on your own cases", RUN_NOTES, _run),
        ("grade", "run many solutions on every case", GRADE_NOTES, _grade),
    ):
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary.capitalize()}.",
            epilog=notes,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            # A short form that works today would break once a second option begins the same way.
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        if arguments[:1] == [name]:  # the help of some loads the checker
            add_options(command)
    if arguments and arguments[0] in commands.choices:
        # Only a parser with no subcommands can take paths on both sides of an option.
        named = argparse.Namespace(command=arguments[0])
        options: argparse.Namespace = commands.choices[arguments[0]].parse_intermixed_args(
            arguments[1:], named
        )
        return options
    return parser.parse_args(arguments or ["--help"])


def _case_paths(parser: argparse.ArgumentParser) -> None:
    about = "files or folders; - or none for standard input"
    parser.add_argument("paths", nargs="*", default=[], metavar="PATH", help=about)
    _encoding(parser)


def _encoding(parser: argparse.ArgumentParser) -> None:
    about = "of case files and of a roster, such as cp949 or cp1252 (default: UTF-8)"
    parser.add_argument("--encoding", metavar="NAME", help=about)


def _trace(parser: argparse.ArgumentParser) -> None:
    _case_paths(parser)
    forms = parser.add_mutually_exclusive_group()
    for form, about in ("csv", "print CSV"), ("json", "print JSON Lines"), ("boards", "draw them"):
        forms.add_argument(f"--{form}", action="store_const", const=form, dest="form", help=about)
    parser.add_argument("--zero-based", action="store_true", help="count rows and columns from 0")


def _solve(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _case_paths(parser)
    add("--example", action="store_true", help="solve the three sample cases")
    forms = parser.add_mutually_exclusive_group()
    for form, about in (
        ("json", "print JSON Lines: the source, a table's other columns, and the results"),
        ("csv", "print CSV: the source, a table's other columns, and the results"),
    ):
        forms.add_argument(f"--{form}", action="store_const", const=form, dest="form", help=about)
    add("--keep-going", action="store_true", help='print "error" for a bad case and go on')
    add("-j", type=_workers, dest="workers", metavar="N", help="threads (default: every core)")
    about = (
        "score the answers in this column, or in the file with this suffix (as .out) beside each"
    )
    add("--answers", metavar="NAME", help=about)


def _show(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files or folders; - for standard input")
    _encoding(parser)
    add("--at", type=_count, metavar="SECOND", help="the second to show (default: the crash)")
    add(
        "-o",
        dest="output",
        metavar="FILE",
        help="write FILE.svg (the board) or FILE.html (a replay) of one case",
    )
    _lang(parser)


def _generate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "count",
        nargs="?",
        type=_count,
        default=None,
        metavar="COUNT",
        help="how many (default: 1, or 200 with --suite)",
    )
    add("--suite", action="store_true", dest="from_suite", help="the cases that check tries")
    add("--seed", type=int, metavar="S", help="the same seed gives the same cases (default: 0)")
    add("--start", type=_count, metavar="I", help="begin with the seed's case I (default: 0)")
    add(
        "--n", type=_range, metavar="RANGE", help="the board's side, as 10 or 5-20 (default: 2-100)"
    )
    add("--apple-count", type=_range, metavar="RANGE", help="apples in a case (default: 0-100)")
    add("--turn-count", type=_range, metavar="RANGE", help="turns in a case (default: 1-100)")
    add("--min-time", type=_count, metavar="SECOND", help="the earliest crash (default: 1)")
    add("--cause", choices=["wall", "body"], help="what the snake crashes into (default: either)")
    add("--uniform", action="store_true", help="draw apples and turns evenly, with no planned path")
    add("--json", action="store_true", dest="as_json", help="print JSON Lines instead of text")
    add(
        "-o",
        dest="folder",
        metavar="FOLDER",
        help="write NAME.in and NAME.out for each case; never overwrites",
    )


def _check(parser: argparse.ArgumentParser) -> None:
    _solutions(parser, "SOLUTION")
    _running(parser, "a file or a folder of your own cases, to be tried first")
    _results(parser, "save each failing case with its answer and its report's page")


def _run(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("solution", metavar="SOLUTION", help="a source file, as for check")
    add(
        "paths",
        nargs="*",
        default=[],
        metavar="CASE_FILE",
        help="files or folders; - or none for standard input",
    )
    _encoding(parser)
    _limits(parser)
    _lang(parser)
    add(
        "-o",
        dest="folder",
        metavar="FOLDER",
        help="save the first failing case and its report's page",
    )


def _grade(parser: argparse.ArgumentParser) -> None:
    _solutions(parser, "PATH")
    _running(parser, "a file or a folder of cases to grade on, in place of the suite")
    _results(parser, "save the sheets, and a page for each solution; never overwrites")
    add = parser.add_argument
    add(
        "--roster", metavar="FILE", help="a CSV, TSV or .xlsx file of students, such as a gradebook"
    )
    about = "the roster's column whose values stand in the paths; twice for a first and a last name"
    add("--key", action="append", metavar="COLUMN", help=about)
    add("--sections", action="store_true", help="each folder at the top is a class of its own")
    add("--pick", choices=["best"], help="which of a student's several solutions counts")
    about = "neither shrink nor explain failures, which is faster"
    add("--no-explain", action="store_false", dest="explain", help=about)


def _solutions(parser: argparse.ArgumentParser, name: str) -> None:
    from snake_dummy._check.languages import suffixes

    add = parser.add_argument
    about = f"a {suffixes()} or .ipynb file, a folder or a zip"
    add("solutions", nargs="*", default=[], metavar=name, help=about)
    add("-c", action="append", dest="commands", metavar="COMMAND", help="a shell command to test")


def _running(parser: argparse.ArgumentParser, own_cases: str) -> None:
    add = parser.add_argument
    add("-d", dest="cases_folder", metavar="PATH", help=own_cases)
    _encoding(parser)
    _limits(parser)
    add("-j", type=_workers, dest="workers", metavar="N", help="runs at once (default: every core)")
    add("--count", type=_count, metavar="N", help="cases to try (default: 200)")
    add("--seed", type=int, metavar="S", help="the seed of the generated cases (default: 0)")
    _lang(parser)


def _limits(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-t", type=float, dest="timeout", metavar="SECONDS", help="time for a case (default: 2)")
    add("--memory", type=_count, metavar="MB", help="memory for a case (default: 1024)")
    about = "run solutions with your own rights, where they can read and change your files"
    add("--no-sandbox", action="store_false", dest="sandbox", help=about)


def _lang(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=["en", "ko"], help="English or Korean (default: en)")


def _results(parser: argparse.ArgumentParser, saved: str) -> None:
    add = parser.add_argument
    add("--json", action="store_true", dest="as_json", help="print a JSON line for each solution")
    add("-o", dest="folder", metavar="FOLDER", help=saved)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _workers(text: str) -> int:
    if text != "-1" and not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not 1 or more, or -1 for every core")
    return int(text)


def _range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)(?:(?:-|\.\.|[:,])(\d+))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number, or a range such as 5-20")
    return int(match[1]), int(match[2] or match[1])
