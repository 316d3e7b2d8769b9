"""What every failing game has, and few passing ones do."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from snake_dummy._check.explain.name.candidates import short_games
from snake_dummy._check.explain.probe import Budget, Probe
from snake_dummy._check.process.verdicts import OVER_A_LIMIT
from snake_dummy._check.report.findings import Clue, Finding, WithoutApples
from snake_dummy._native import Case
from snake_dummy._puzzle.geometry import START

MOST_PASSING = 1 / 3  # of the passing games may have it too. Anything commoner points nowhere
# With fewer games than these, some event would stand out whatever the fault.
ENOUGH_PASSING = 10
ENOUGH_FAILING = 3
CHANCE = 0.02  # that the failures all have it by accident
TESTED_ON = 40  # new games, which is enough to show another way of failing that is not rare
RETRIED = 30  # failing cases, without their apples


class Traits(NamedTuple):
    events: frozenset[str]
    sizes: dict[str, int]
    comebacks: frozenset[int]  # the seconds at which the head safely enters a cell once more


# By the seconds since the tail left the cell that the head enters. At 0 it is still there.
BY_THE_TAIL = {
    -1: {"nears_its_tail"},
    0: {"nears_its_tail", "hits_its_tail"},
    1: {"nears_its_tail", "misses_its_tail"},
    2: {"nears_its_tail"},
}


@lru_cache(1 << 11)
def traits(case: Case) -> Traits:
    """What happens in the right game of a case, and how large the case is."""
    n, apples, turns = case
    due = dict(turns)
    events: set[str] = set()
    entered = {START: 0}
    comebacks = set()
    eaten = set()
    turned: list[int] = []
    game = case.game()
    is_alive = True
    while is_alive:
        heading = game.direction
        length = game.length
        cell = game.next_cell()
        is_alive = game.step()
        time = game.time
        if cell in entered:
            comebacks.add(time)
            events.update(BY_THE_TAIL.get(time - entered[cell] - game.length, ()))
            if cell == START:
                events.add("returns_to_the_start")
            if cell in eaten:
                events.add("crosses_an_eaten_apple")
        entered[cell] = time
        if heading == "up" and cell[0] == 1:
            events.add("back_in_the_first_row")
        if heading == "left" and cell[1] == 1:
            events.add("back_in_the_first_column")
        turn = due.get(time) if is_alive else None
        if game.length > length:
            eaten.add(cell)
            events |= {"eats", "eats_while_turning" if turn else ""}
            events.add("eats_after_its_last_turn" if time > turns[-1][0] else "")
        if turn:
            events |= {"turns", f"turns_{turn}", f"turns_from_{heading}"}
            events |= {f"turns_{turn}_from_{heading}", f"goes_{game.direction}"}
            events.add("turns_twice_running" if turned[-1:] == [time - 1] else "")
            turned.append(time)
    end = case.outcome()
    events |= {"goes_right", f"hits_{end.cause}"}
    if end.cause == "wall":
        side = "near" if heading in ("up", "left") else "far"
        events |= {f"hits_wall_{heading}", f"hits_wall_that_is_{side}"}
    facts = {
        "crosses_its_path": bool(comebacks),
        "no_apples": not apples,
        "has_apples": bool(apples),
        "turns_at_once": turned[:1] == [1],
        "outlives_the_turns": len(turned) == len(turns),
        "leaves_turns_unused": len(turned) < len(turns),
        "apple_on_the_far_edge": any(n in apple for apple in apples),
        "reaches_the_far_edge": any(n in cell for cell in entered),
    }
    sizes = {
        "seconds": end.time,
        "n": n,
        "length": end.length,
        "turns_made": len(turned),
        "apples_listed": len(apples),
        "turns_listed": len(turns),
        "last_turn": turns[-1][0],
    }
    events |= {name for name in facts if facts[name]}
    return Traits(frozenset(events - {""}), sizes, frozenset(comebacks - {end.time}))


def holds_for(clue: Clue, case: Case) -> bool:
    events, sizes, _ = traits(case)
    size, _, side = clue.event.rpartition("_")
    if size not in sizes:
        return clue.event in events
    return sizes[size] > clue.bound if side == "over" else sizes[size] < clue.bound


def find_a_clue(probe: Probe, independent: int) -> list[Finding]:
    clue, retried = _best_clue(probe, independent)
    if not clue or _passes_a_limit_without(clue, probe):
        return []
    return [clue, WithoutApples(retried)] if retried else [clue]


def _best_clue(probe: Probe, independent: int) -> tuple[Clue | None, int]:
    """Gives the clue, and the number of cases retried without apples if it rests on those."""
    if clue := _tested_event(probe, independent):
        return clue, 0
    retried = _retry_without_apples(probe, independent, Budget(over_a_limit=1))
    clue = _tested_event(probe, independent)  # there are more games to compare now
    if clue or not retried:
        return clue, 0
    # Most passing games have apples too, and only taking them away shows that they matter.
    failing, passing = _failing_and_passing(probe)
    also = sum("has_apples" in game.events for game in passing)
    return Clue("has_apples", 0, len(failing), len(passing), also), retried


def _passes_a_limit_without(clue: Clue, probe: Probe) -> bool:
    """Running out of time is failing too, though only once the solution has had the whole of it."""
    unanswered = [
        case
        for case, attempt in probe.seen.items()
        if attempt.verdict in OVER_A_LIMIT and not holds_for(clue, case)
    ]
    probe.settle_time_outs(unanswered)
    return any(case not in probe.seen or probe.seen[case].verdict != "AC" for case in unanswered)


def _failing_and_passing(probe: Probe) -> tuple[list[Traits], list[Traits]]:
    passed = (case for case, attempt in probe.seen.items() if attempt.verdict == "AC")
    return [traits(attempt.case) for attempt in probe.failures()], list(map(traits, passed))


def _tested_event(probe: Probe, independent: int) -> Clue | None:
    """Gives a clue that still stands after the solution has been asked new games that lack it."""
    budget = Budget(over_a_limit=1)
    while clue := _telling_event(probe, independent):
        lacking = (
            case for case in short_games() if case not in probe.seen and not holds_for(clue, case)
        )
        if not probe.ask(islice(lacking, TESTED_ON), budget, lambda a: a.verdict in ("WA", "RE")):
            return _telling_event(probe, independent)  # with the new counts
    return None


def _telling_event(probe: Probe, independent: int) -> Clue | None:
    failing, passing = _failing_and_passing(probe)
    if len(failing) < ENOUGH_FAILING or len(passing) < ENOUGH_PASSING:
        return None
    candidates = _shared(failing, passing)
    also, event, bound = min(candidates, key=lambda found: found[0], default=(len(passing), "", 0))
    if also > MOST_PASSING * len(passing) or ((also + 1) / len(passing)) ** independent > CHANCE:
        return None
    return Clue(event, bound, len(failing), len(passing), also)


def _retry_without_apples(probe: Probe, independent: int, budget: Budget) -> int:
    """How many failing cases were tried again, if they all passed and that is no accident."""
    failed = [attempt.case for attempt in probe.failures()]
    variants = [Case(case.n, [], case.turns) for case in failed[:RETRIED]]
    by_accident = (1 - independent / len(probe.seen)) ** len({*variants})
    if by_accident > CHANCE or not all(case.apples for case in failed):
        return 0
    fails_again = probe.ask(variants, budget, lambda attempt: attempt.verdict != "AC")
    return 0 if fails_again or budget.spent else len(variants)


def _shared(failing: list[Traits], passing: list[Traits]) -> Iterator[tuple[int, str, int]]:
    """How many passing games have it too, the event, and its bound if it has one."""
    for event in sorted(frozenset.intersection(*(game.events for game in failing))):
        yield sum(event in game.events for game in passing), event, 0
    for size in failing[0].sizes:
        failed = [game.sizes[size] for game in failing]
        passed = [game.sizes[size] for game in passing]
        least = min(failed)
        most = max(failed)
        # The bound is a value that has passed, since the true one lies somewhere beyond it.
        if below := [value for value in passed if value < least]:
            yield len(passed) - len(below), f"{size}_over", max(below)
        if above := [value for value in passed if value > most]:
            yield len(passed) - len(above), f"{size}_under", min(above)
