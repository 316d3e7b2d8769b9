"""Which named mistake, if any, accounts for everything that a solution answered."""

from itertools import zip_longest

from snake_dummy import Case
from snake_dummy._check.mistakes import MISTAKES, Habits, answer, play
from snake_dummy._check.solution import Attempt

# With fewer answers than these, a match could be chance.
ENOUGH_ANSWERS = 20
ENOUGH_WRONG_ANSWERS = 3


class Diagnosis:
    def __init__(self) -> None:
        self._suspects = [
            (name, habits) for name, mistake in MISTAKES.items() for habits in mistake.variants
        ]
        self._unweighed: list[Attempt] = []
        self._answered: set[Case] = set()
        self._wrong: set[Case] = set()

    def consider(self, attempt: Attempt) -> None:
        # A crash is no answer, and no alibi: a mistake in cells often runs off an array as well.
        if attempt.verdict == "RE":
            return
        self._unweighed.append(attempt)
        self._answered.add(attempt.case)
        if attempt.verdict != "AC":
            self._wrong.add(attempt.case)

    @property
    def suspects(self) -> list[tuple[str, Habits]]:
        """Worked out only when asked for, which a right solution never needs."""
        while self._unweighed:
            attempt = self._unweighed.pop()
            self._suspects = [
                (name, habits)
                for name, habits in self._suspects
                if answer(attempt.case, habits) == attempt.answer
            ]
        return self._suspects

    def conclude(self, case: Case) -> tuple[str | None, tuple[str, ...]]:
        """The mistake, and what to say about it for a `case` that was answered wrongly."""
        sure = len(self._answered) >= ENOUGH_ANSWERS and len(self._wrong) >= ENOUGH_WRONG_ANSWERS
        if not sure or len({name for name, _ in self.suspects}) != 1:
            return None, ()
        name, habits = self.suspects[0]
        return name, (
            f"Likely mistake: {name}. It gives every answer that the solution gave.",
            MISTAKES[name].rule,
            _parting(case, habits),
        )


def _parting(case: Case, habits: Habits) -> str:
    games = zip_longest(play(case, Habits()), play(case, habits))
    for second, (right, wrong) in enumerate(games, 1):
        if right.head != wrong.head:
            how = f"the head goes to {right.head}, and with this mistake to {wrong.head}"
        elif right.over and not wrong.over:
            how = f"the snake crashes at {right.head}, and with this mistake it goes on"
        elif wrong.over and not right.over:
            how = f"the snake moves safely to {right.head}, and with this mistake the game ends"
        elif right.length != wrong.length:
            how = f"the snake is {right.length} long, and with this mistake {wrong.length}"
        else:
            continue
        return f"The games part at second {second}: {how}."
    return (
        f"The games part only at second {case.outcome().time}: the same crash is counted wrongly."
    )
