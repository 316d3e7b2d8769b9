"""Right solutions, broken by one token or two."""

import re
from pathlib import Path
from random import Random

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
STYLES = sorted((SOLUTIONS / "styles").glob("*.py"))
JAVA_STYLES = sorted((SOLUTIONS / "styles").glob("*.java"))
TWO_LOOPS = SOLUTIONS / "styles" / "loop_per_turn.py"
SECOND_LOOP = "while True:"

TOKEN = re.compile(r"#.*|//.*|\"[^\"]*\"|'[^']*'|\w+|[-+<>=!]=|&&|\|\||<<|>>|\+\+|--|\S")
ALIKE = [
    *(group.split() for group in ["+ -", "+= -=", "< <=", "> >=", "== !=", "and or", "&& ||"]),
    *(group.split() for group in ["True False", "min max", "pop popleft", "append appendleft"]),
    *(group.split() for group in ['"D" "L"', "'D' 'L'", "front back", "break continue"]),
    *(group.split() for group in ["r c", "x y", "nx ny", "dx dy", "dr dc", "i j", "hi hj"]),
    *(group.split() for group in ["px py", "ti tj", "a b", "down right", "DI DJ", "first second"]),
    *(group.split() for group in ["true false", "addFirst addLast", "pollFirst pollLast"]),
    *(group.split() for group in ["getFirst getLast", "removeFirst removeLast"]),
]


def mutants(path: Path, count: int, seed: int, faults: int = 1, after: str = "") -> list[str]:
    """The first fault comes after the text `after`."""
    dice, text = Random(f"{path.name} {seed}"), path.read_text()
    kept = text.index(after)
    once = [text[:kept] + rest for rest in _one_token_off(text[kept:])]
    made = dice.sample(once, min(count, len(once)))
    for _ in range(faults - 1):
        made = [dice.choice(_one_token_off(text)) for text in made]
    return made


def _one_token_off(text: str) -> list[str]:
    made = []
    for token in TOKEN.finditer(text):
        word = token[0]
        others = [other for group in ALIKE if word in group for other in group if other != word]
        if word.isdecimal():
            others = [str(int(word) + 1), str(abs(int(word) - 1))]
        made += [text[: token.start()] + other + text[token.end() :] for other in others]
    return sorted(set(made))
