"""The fix: a few edits after which the solution passes.

Only edits for what the report has named are tried. A blind search mends hardly more programs, takes
a minute, and finds fixes that no teacher would accept.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from snake_dummy._check.cases.suite import FIXED
from snake_dummy._check.explain.fix import apples, body, clock, habits
from snake_dummy._check.explain.fix.diff import diff_of, without_emptied_lines
from snake_dummy._check.explain.fix.places import Places
from snake_dummy._check.explain.name.candidates import (
    Candidates,
    Suspect,
    last_leg_games,
    short_games,
)
from snake_dummy._check.explain.probe import Budget, Judged, Probe
from snake_dummy._check.explain.shrink import size
from snake_dummy._check.languages.edits import Change, Edit, between, joined
from snake_dummy._check.languages.language import Code
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Finding, Fix
from snake_dummy._native import Case, generate, wrong_answer
from snake_dummy._puzzle.mistakes import Bound, Quirks, together

MOST_BUILDS = 30  # a count and not a time, so that the same seed gives the same fix
MOST_EDITS = 12  # for one habit or mistake
FIRST_CASES = 40  # that an edit is tried on, the failing ones first
NEW_CASES = 200  # from another seed
SHORT_GAMES = 50  # of each kind, in which a slip with the body shows more often
SECONDS_TO_PASS = 60  # of the solution's own. A slower one gets no fix


def find_a_fix(
    judged: Judged, probe: Probe, found: Iterable[Finding], suspects: list[Suspect], equals: bool
) -> Fix | None:
    """`probe` has its answers without the habits `found`, and `suspects` give those answers."""
    if not (code := judged.subject.code):
        return None
    search = _Search(judged, probe, suspects)
    for cured in search.without_habits(code, [*found]):
        cured = _rewritten(cured, without_emptied_lines(cured))
        if equals:
            cured = cured.edited(cured.language.by_contents(cured.syntax))
        if fixed := search.without_mistakes(cured, may_hide_more=equals):
            return Fix(*diff_of(fixed), cases=len(search.all_cases))
        if (
            suspects or equals
        ):  # it is the mistake that was not fixed, so other prints would not help
            break
    return None


def edits_for(name: str, way: Quirks, code: Code) -> Iterator[Edit]:
    """Gives the edits that may fix a mistake which is made in that way, the likeliest first."""
    places = Places(code)
    way = way.after_last_turn or way
    yield _with_assignments(places)
    match name:
        case "start-cell-not-body":
            yield from body.start_cell_not_body(places)
        case "apple-cell-not-body":
            yield from body.apple_cell_not_body(places)
        case "tail-never-leaves":
            yield from body.tail_never_leaves(places)
        case "tail-moves-first":
            yield from body.tail_moves_first(places)
        case "apple-not-removed":
            yield from apples.apple_not_removed(places)
        case "row-col-swapped":
            yield from apples.row_col_swapped(places)
        case "apples-off-by-one":
            yield from apples.apples_off_by_one(places, *way.apple_shift)
        case "never-grows":
            yield from apples.never_grows(places)
        case "stops-too-early":
            yield from clock.stops_too_early(places, way.gives_up or Bound())
        case "stops-after-last-turn":
            yield from clock.stops_after_last_turn(places)
        case "time-off-by-one":
            yield from clock.time_off_by_one(code, way.answer_error)
        case "left-right-swapped":
            yield from clock.left_right_swapped(places)
        case "never-turns":
            yield from clock.never_turns(places)
        case "turns-off-by-one":
            yield from clock.turns_off_by_one(places)
        case "wall-off-by-one":
            yield from clock.wall_off_by_one(places, *way.walls)


def _with_assignments(places: Places) -> Edit:
    """A comparison that stands as a statement was meant to assign. That can cause any mistake."""
    tests = (node for node in places.syntax.find("binary") if node.operator == "==")
    idle = (t for t in tests if t.parent and t.parent.kind == "expression_statement")
    return joined(between(test.children[0], test.children[1], " = ") for test in idle)


def _rewritten(code: Code, text: str) -> Code:
    return code.edited((Change(0, len(code.text), text),))


class _Search:
    def __init__(self, judged: Judged, probe: Probe, suspects: list[Suspect]) -> None:
        self._subject = judged.subject
        self._probe = probe
        self._suspects = suspects
        self._builds = MOST_BUILDS
        self._tried: set[str] = set()
        others = generate(NEW_CASES, seed=judged.seed ^ 1)
        short = [*short_games()[-SHORT_GAMES:], *last_leg_games()[:SHORT_GAMES]]
        self.all_cases = [*dict.fromkeys([*judged.cases, *FIXED, *others, *short])]
        self._first_cases = _failures_first(probe)

    def without_habits(self, code: Code, found: list[Finding]) -> Iterator[Code]:
        """Gives each way to take them all out that answers as the solution did behind them."""
        if not found:
            yield code
            return
        for edited in self._new_versions(code, habits.edits_for(found[0], code)):
            for cured in self.without_habits(edited, found[1:]):
                # With no mistake to fix, the next trial is of this very text.
                if found[1:] or not self._suspects or self._answers_as_before(cured):
                    yield cured

    def _answers_as_before(self, code: Code) -> bool:
        known = (self._probe.seen[case] for case in self._first_cases)
        answers = {attempt.case: attempt.second for attempt in known if attempt.answer is not None}
        with self._trial(code) as copy:
            return copy is not None and _gives(answers, copy)

    def without_mistakes(self, code: Code, may_hide_more: bool) -> Code | None:
        if may_hide_more or not self._suspects:
            with self._trial(code) as copy:
                if copy and self._passes(copy):
                    return code
                if copy and may_hide_more and not self._suspects:
                    self._look_behind(copy)
        return self._fixed(code, self._suspects[0].names) if self._suspects else None

    def _look_behind(self, copy: Probe) -> None:
        """Seeks the mistakes that `==` on strings kept from showing."""
        copy.ask(FIXED, Budget())
        candidates = Candidates(copy, None)
        candidates.question(Budget())
        self._suspects = candidates.suspects
        self._first_cases = _failures_first(copy)

    def _fixed(self, code: Code, names: tuple[str, ...]) -> Code | None:
        """Fixes one mistake at a time. An edit is kept if the answers are then the
        others' alone.
        """
        for name in names:
            others = tuple(other for other in names if other != name)
            way = self._suspects[0].variants[self._suspects[0].names.index(name)]
            for edited in self._new_versions(code, edits_for(name, way, code)):
                with self._trial(edited) as copy:
                    if copy and self._passes(copy):
                        return edited
                    is_nearer = copy and any(
                        _gives(each, copy) for each in self._answers_with(others)
                    )
                if is_nearer and (fixed := self._fixed(edited, others)):
                    return fixed
        return None

    def _answers_with(self, names: tuple[str, ...]) -> Iterator[dict[Case, int | None]]:
        """Gives the answers of a solution with only those mistakes, for each way to make them."""
        for suspect in self._suspects if names else ():
            ways = zip(suspect.names, suspect.variants, strict=True)
            model = together(way for name, way in ways if name in names)
            yield {case: wrong_answer(case, model) for case in self._first_cases}

    def _new_versions(self, code: Code, edits: Iterable[Edit]) -> Iterator[Code]:
        def is_new(edited: Code) -> bool:
            is_new = edited.text != code.text and edited.text not in self._tried
            self._tried.add(edited.text)
            return is_new

        return islice(filter(is_new, map(code.edited, edits)), MOST_EDITS)

    @contextmanager
    def _trial(self, code: Code) -> Iterator[Probe | None]:
        """Gives a probe of that version, unless it does not build or no build is left."""
        self._builds -= 1
        if self._builds < 0 or not (given := self._subject.code):
            yield None
            return
        with self._subject.edited((Change(0, len(given.text), code.text),)) as copy:
            probe = Probe(copy) if copy else None
            if probe:
                probe.limits = self._probe.limits
            yield probe

    def _passes(self, copy: Probe) -> bool:
        def fails(attempt: Attempt) -> bool:
            return attempt.verdict != "AC"

        # The short limits of a question could fail a right copy on a busy machine.
        copy.ask(self._first_cases, Budget(SECONDS_TO_PASS), fails)
        copy.settle_time_outs(self._first_cases)
        if any(map(fails, copy.seen.values())):
            return False
        failed = copy.ask(self.all_cases, Budget(SECONDS_TO_PASS), fails, copy.subject.limits)
        if failed or not copy.seen.keys() >= {*self.all_cases}:
            return False
        longest = max(self.all_cases, key=lambda case: case.outcome().time)
        return not any(
            fails(copy.subject.confirm(case)) for case in (*self._first_cases[:1], longest)
        )


def _failures_first(probe: Probe) -> list[Case]:
    wrong = sorted((attempt.case for attempt in probe.failures()), key=size)
    return [*dict.fromkeys([*wrong[: FIRST_CASES // 2], *probe.seen])][:FIRST_CASES]


def _gives(answers: dict[Case, int | None], copy: Probe) -> bool:
    return not copy.ask(answers, Budget(), lambda a: a.second != answers[a.case])
