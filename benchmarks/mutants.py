"""Right solutions broken by one token, and a judge of what is said about them.

A Python solution has the comments `# head: ROW, COL` where its head has just been worked out, and
`# length: N` where it has lived through the second. The judge turns them into calls, and so sees
the mutant's real game.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import snake_dummy as sd
from snake_dummy._check.explain.mistakes import MISTAKES, play, together

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
STYLES = sorted((SOLUTIONS / "styles").glob("*.py"))

TOKEN = re.compile(r"#.*|//.*|\"[^\"]*\"|'[^']*'|\w+|[-+<>=!]=|&&|\|\||<<|>>|\+\+|--|\S")
ALIKE = [
    *(group.split() for group in ["+ -", "+= -=", "< <=", "> >=", "== !=", "and or", "&& ||"]),
    *(group.split() for group in ["True False", "min max", "pop popleft", "append appendleft"]),
    *(group.split() for group in ['"D" "L"', "'D' 'L'", "front back", "break continue"]),
    *(group.split() for group in ["r c", "x y", "nx ny", "dx dy", "dr dc", "i j", "hi hj"]),
    *(group.split() for group in ["px py", "ti tj", "a b", "down right", "DI DJ", "first second"]),
]
HELD_OUT = sd.generate(40, seed=77, n=(3, 12), turn_count=(2, 12))

Second = tuple[tuple[int, int], int | None]  # the head, and the length if it lived


def mutants(path: Path, count: int, seed: int) -> list[str]:
    text, made = path.read_text(), []
    for token in TOKEN.finditer(text):
        word = token[0]
        others = [other for group in ALIKE if word in group for other in group if other != word]
        if word.isdecimal():
            others = [str(int(word) + 1), str(abs(int(word) - 1))]
        made += [text[: token.start()] + other + text[token.end() :] for other in others]
    made = sorted(set(made))
    return Random(f"{path.name} {seed}").sample(made, min(count, len(made)))


def real_game(text: str, case: sd.Case) -> tuple[list[Second], Any]:
    """Its seconds, and its answer if it gives one."""
    seconds: list[Second] = []
    printed: list[Any] = []

    def saw_head(cell: Any) -> None:
        seconds.append((tuple(cell), None))
        if len(seconds) > 12_000:
            raise TimeoutError

    def saw_length(length: int) -> None:
        seconds[-1] = seconds[-1][0], length

    code = re.sub(r"# (head|length): (.*)", r"saw_\1((\2))", text)
    names = {"saw_head": saw_head, "saw_length": saw_length, "print": printed.append}
    names["input"] = iter(str(case).splitlines()).__next__
    with suppress(Exception, SystemExit):
        exec(code.replace("input = sys.stdin.readline", ""), names)
        if "solution" in names:
            printed.append(names["solution"](case.n, list(case.apples), list(case.turns)))
    return seconds, printed[0] if printed else None


def from_its_own_start(seconds: list[Second]) -> list[Second]:
    """A mutant that starts a cell off, or along the other axis, only counts cells otherwise."""
    for flipped, shift in product([1, -1], [0, 1, -1]):
        moved = [((h[::flipped][0] + shift, h[::flipped][1] + shift), n) for h, n in seconds]
        if moved and moved[0][0] == (1, 2):
            return moved
    return seconds


def right_game(case: sd.Case) -> Iterator[Second]:
    game = case.game()
    while game.step():
        yield game.head, game.length
    yield game.outcome.cell, None


def real_second(text: str, case: sd.Case) -> int | None:
    seconds, answer = real_game(text, case)
    seconds = from_its_own_start(seconds)
    if seconds and answer == len(seconds):  # its game ends there, however the loop was left
        seconds[-1] = seconds[-1][0], None
    for second, right in enumerate(right_game(case), 1):
        if seconds[second - 1 : second] != [right]:
            return second
    return second if len(seconds) > second else None


def is_really(text: str, names: tuple[str, ...]) -> bool:
    """Whether, on cases that the checker never saw, its head and answers are those mistakes'."""
    games = [(case, *real_game(text, case)) for case in HELD_OUT]
    games = [game for game in games if game[2] is not None]
    if names == ("same-answer",):
        return len({answer for _, _, answer in games}) == 1

    def fits(quirks: Any, case: sd.Case, seconds: list[Second], answer: int) -> bool:
        moments = play(case, quirks)
        same_path = any(
            all(head == moment.head for (head, _), moment in zip(path, moments, strict=False))
            for path in (seconds, from_its_own_start(seconds))  # it may turn before it moves
        )
        return same_path and len(moments) + quirks.answer_error == answer

    variants = map(together, product(*(MISTAKES[name] for name in names)))
    return any(all(fits(quirks, *game) for game in games) for quirks in variants)


def falsehoods(text: str, report: sd.Report) -> list[str]:
    """Of a report on a Python mutant."""
    found = []
    if report.second and (real := real_second(text, report.case)) != report.second:
        found.append(f"second {report.second}, really {real}")
    names = tuple(name for name in report.mistakes if name != "extra-output")
    if names and not is_really(text, names):
        found.append(f"named {names}")
    return found
