"""The command's options and help. Each subcommand's module has a `run` that takes its options."""

import argparse
import re

from snake_dummy import __version__

FORMAT = """\
A case is n (the board's side), the number of apples, a "row col" line for each,
the number of turns, and a "second letter" line for each: L left, D right.
Cells count from 1. A file may hold several cases, with notes between them and
# comments, or JSON objects such as {"n": 6, "apples": [[3, 4]], "turns": [[3, "D"]]}.
"""

OVERVIEW = f"""\
examples:
  snake-dummy < case.in            answer as a contest solution would
  snake-dummy solve --example      answer the three sample cases
  snake-dummy show case.in         draw the crash
  snake-dummy check solution.py    find a case that a solution gets wrong

{FORMAT}
exit status: 0 fine, 1 a solution failed its check, 2 bad input or usage, 130 Ctrl-C
"""

CHECK_NOTES = """\
A solution reads one case on standard input and prints the answer. It is run with
your own rights: this is no sandbox. One solution gets a full report, and several
get a table. The exit status is 1 if any of them fails.
"""


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="snake-dummy",
        description="Simulate the snake puzzle Dummy: at which second does the snake crash?",
        epilog=OVERVIEW,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, notes, add_options in (
        ("solve", "print the second of the crash for each case", FORMAT, _solve),
        ("show", "draw a case's board, or save its picture or replay", FORMAT, _show),
        ("generate", "make cases in which things happen", None, _generate),
        ("check", "test solutions, and explain where they go wrong", CHECK_NOTES, _check),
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
        add_options(command)
    if arguments and arguments[0] in commands.choices:
        # Only a parser with no subcommands can take paths on both sides of an option.
        named = argparse.Namespace(command=arguments[0])
        options: argparse.Namespace = commands.choices[arguments[0]].parse_intermixed_args(
            arguments[1:], named
        )
        return options
    return parser.parse_args(arguments or ["--help"])


def _solve(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        default=[],
        metavar="PATH",
        help="files or folders; - or none for standard input",
    )
    add("--example", action="store_true", help="solve the three sample cases")
    add(
        "--json",
        action="store_true",
        dest="as_json",
        help="print source, time, cause, cell and length as JSON Lines",
    )
    add("--keep-going", action="store_true", help='print "error" for a bad case and go on')
    add("-j", type=_workers, dest="workers", metavar="N", help="threads (default: every core)")


def _show(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", help="a file or folder of cases; - for standard input")
    add("--at", type=_count, metavar="SECOND", help="the second to show (default: the crash)")
    add(
        "-o",
        dest="output",
        metavar="FILE",
        help="write FILE.svg (the board) or FILE.html (a replay) of one case",
    )


def _generate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("count", nargs="?", type=_count, default=1, metavar="COUNT", help="how many (default: 1)")
    add("--seed", type=int, metavar="S", help="the same seed gives the same cases (default: 0)")
    add("--start", type=_count, metavar="I", help="begin with the seed's case I (default: 0)")
    add(
        "--n", type=_range, metavar="RANGE", help="the board's side, as 10 or 5-20 (default: 2-100)"
    )
    add("--apple-count", type=_range, metavar="RANGE", help="apples in a case (default: 0-100)")
    add("--turn-count", type=_range, metavar="RANGE", help="turns in a case (default: 1-100)")
    add("--min-time", type=_count, metavar="SECOND", help="the earliest crash (default: 1)")
    add("--cause", choices=["wall", "body"], help="what the snake crashes into (default: either)")
    add("--json", action="store_true", dest="as_json", help="print JSON Lines instead of text")
    add(
        "-o",
        dest="folder",
        metavar="FOLDER",
        help="write NAME.in and NAME.out for each case; never overwrites",
    )


def _check(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "solutions",
        nargs="*",
        default=[],
        metavar="SOLUTION",
        help="a .py, .c, .cpp, .java, .rs or .js file",
    )
    add(
        "-c",
        action="append",
        dest="commands",
        metavar="COMMAND",
        help="a shell command to check as a solution",
    )
    add("-d", dest="cases_folder", metavar="FOLDER", help="your own cases, to be tried first")
    add("-t", type=float, dest="timeout", metavar="SECONDS", help="time for a case (default: 2)")
    add(
        "-j",
        type=_workers,
        dest="workers",
        metavar="N",
        help="cases run at once (default: every core)",
    )
    add("--count", type=_count, metavar="N", help="cases tried before a pass (default: 200)")
    add("--seed", type=int, metavar="S", help="the seed of the generated cases (default: 0)")
    add("--json", action="store_true", dest="as_json", help="print a JSON line for each solution")
    add(
        "-o",
        dest="folder",
        metavar="FOLDER",
        help="save each failing case with its answer and replay",
    )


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
