import hashlib
import json
from collections import Counter

import pytest
from helpers import command, linux_only, posix_only, python
from hypothesis import given
from hypothesis import strategies as st
from oracle import Oracle, play

from snake_dummy import Case, generate, read_cases


def happenings(case):
    game, seen, just_left = Oracle(*case), set(), None
    while not game.outcome:
        ahead = game.ahead()
        seen |= {
            "enters the tail's cell" * (ahead == game.body[-1]),
            "just misses the tail" * (ahead == just_left),
            "crosses an eaten apple" * (ahead in case.apples and ahead not in game.apples),
            "returns to the start" * (ahead == (1, 1)),
            "eats while turning" * (ahead in game.apples and game.time + 1 in game.turns),
        }
        just_left = game.body[-1]
        game.step()
    return {*seen, game.outcome[1], "small board" * (case.n <= 10)} - {""}


def test_things_happen_in_default_cases():
    cases = generate(600)
    assert all(case.within_contest_limits for case in cases)
    counts = Counter(happening for case in cases for happening in happenings(case))
    assert len(counts) == 8
    assert min(counts.values()) >= 0.2 * len(cases)
    assert min(counts["body"], counts["wall"], counts["small board"]) >= 0.3 * len(cases)


def test_a_case_depends_only_on_the_seed_the_options_and_its_number():
    assert generate(5, seed=7, start=3) == generate(8, seed=7)[3:]
    assert len({generate(1, seed=seed, n=50)[0] for seed in (0, 1, -1, 2**64)}) == 4
    # The same on every platform. A release that changes the generator changes this too.
    text = "".join(map(str, generate(1000)))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "1fb153b503d44074"


def assert_met(
    cases, n=(2, 100), apple_count=(0, 100), turn_count=(1, 100), min_time=1, cause=None
):
    for case in cases:
        values = case.n, len(case.apples), len(case.turns)
        for value, wanted in zip(values, (n, apple_count, turn_count), strict=True):
            assert value == wanted if isinstance(wanted, int) else wanted[0] <= value <= wanted[1]
        time, actual_cause, *_ = play(*case)
        assert time >= min_time
        assert cause in (None, actual_cause)
        assert Case(*case) == case


def ranges(low, high):
    return st.lists(st.integers(low, high), min_size=2, max_size=2).map(sorted).map(tuple)


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "n": ranges(1, 12),
            "apple_count": ranges(0, 40),
            "turn_count": ranges(0, 30),
            "min_time": st.integers(1, 150),
            "cause": st.sampled_from(["wall", "body"]),
        },
    )
)
def test_options_are_met_or_refused(options):
    try:
        cases = generate(5, **options)
    except ValueError as error:
        assert any(name in str(error) for name in ("min_time", "apple"))
    else:
        assert_met(cases, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"min_time": 10_000},
        {"min_time": 9_801, "cause": "body"},
        {"n": 2, "cause": "body"},
        {"n": 2, "min_time": 102},
        {"n": 1},
        {"turn_count": 0},
        {"apple_count": 3, "turn_count": 3, "cause": "body"},
        {"n": 10, "apple_count": 99, "min_time": 100, "cause": "body"},
        {"n": 10, "apple_count": 99, "min_time": 100, "cause": "wall"},
        {"n": 10, "apple_count": 98, "min_time": 900},
        {"n": 300, "apple_count": 2000, "turn_count": 500, "min_time": 20_000},
    ],
    ids=str,
)
def test_the_edge_of_the_possible(options):
    assert_met(generate(5, **options), **options)


def test_the_largest_board():
    for case in generate(20, n=10**9, cause="body", min_time=10**10):
        assert (case.outcome().cause, case.outcome().time >= 10**10) == ("body", True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_time": 10_001}, "ends by second 10000"),
        ({"min_time": 9_900, "cause": "body"}, "no snake hits its body as late"),
        ({"n": 2, "min_time": 5, "cause": "body"}, "no game meets these options"),
        ({"apple_count": 2, "cause": "body"}, "3 apples"),
        ({"n": 3, "apple_count": 9}, "room for 8 apples"),
        ({"n": (9, 3)}, r"n: \(9, 3\) is empty"),
        ({"n": 0}, "n: 0 is out of range"),
        ({"cause": "tail"}, "cause"),
        ({"count": -1}, "count"),
    ],
)
def test_what_cannot_be_met(options, message):
    with pytest.raises(ValueError, match=message):
        generate(**{"count": 1} | options)


def test_the_command_prints_what_the_function_gives(tmp_path):
    options = ["--seed", 4, "--start", 2, "--n", "5-9", "--turn-count", 8, "--cause", "body"]
    expected = generate(3000, seed=4, start=2, n=(5, 9), turn_count=8, cause="body")
    (tmp_path / "cases.in").write_text(command("generate", 3000, *options).stdout)
    assert list(read_cases(tmp_path)) == expected
    assert json.loads(command("generate", "--json", *options).stdout) == expected[0].to_dict()


def test_the_command_writes_judge_files_and_never_overwrites(tmp_path):
    folder = tmp_path / "new" / "test"
    assert command("generate", 3, "-o", folder).returncode == 0
    assert list(read_cases(folder)) == generate(3)
    assert (folder / "seed0-002.out").read_text() == f"{play(*generate(3)[2])[0]}\n"
    (folder / "seed0-000.in").unlink()
    (folder / "seed0-000.out").unlink()
    done = command("generate", 5, "-o", folder)
    assert (done.returncode, len(list(folder.iterdir()))) == (2, 4)
    assert "seed0-001.in exists" in done.stderr


def test_progress(capsys):
    assert generate(30, progress=True) == generate(30)
    assert "30/30" in capsys.readouterr().err


@linux_only
def test_more_than_memory_holds_is_a_memory_error():
    code = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        for count, options in (10**15, {}), (3 * 10**6, {}), (9999, {"turn_count": 10**5}):
            try:
                sd.generate(count, **options)
            except MemoryError as error:
                print("start" in str(error))
    """
    assert python(code).split() == ["True"] * 3


@posix_only
@pytest.mark.parametrize(
    "work",
    [
        "sd.generate(1, n=10**9, apple_count=10**7, turn_count=10**7, cause='body')",
        "while True: game.apples",
    ],
)
def test_signals_are_answered_all_through_huge_work(work):
    code = f"""
        import signal, time
        import numpy as np
        game = sd.Game(10**9, np.arange(2, 4 * 10**6 + 2).reshape(-1, 2))
        answered = [time.process_time()]
        def answer(*_):
            answered.append(time.process_time())
            if answered[-1] - answered[0] > 3:
                print(np.diff(answered).max(), flush=True)
                __import__("os")._exit(0)
            # Each answer sets the next alarm, since a repeating one could interrupt this handler.
            signal.setitimer(signal.ITIMER_REAL, 0.05)
        signal.signal(signal.SIGALRM, answer)
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        {work}
    """
    assert float(python(code)) < 1.5


def test_uniform_cases_favour_no_cell_and_no_way():
    cases = generate(3000, n=10, apple_count=10, turn_count=4, uniform=True)
    assert {(len(case.apples), len(case.turns)) for case in cases} == {(10, 4)}
    cells = Counter(apple for case in cases for apple in case.apples)
    assert len(cells) == 99
    assert 240 < min(cells.values()) < max(cells.values()) < 370
    turns = [turn for case in cases for turn in case.turns]
    assert 5800 < sum(letter == "L" for _, letter in turns) < 6200
    assert 5800 < sum(second > 5000 for second, _ in turns) < 6200
    assert all(case.within_contest_limits for case in generate(500, uniform=True))
    for option in {"min_time": 5}, {"cause": "wall"}:
        with pytest.raises(ValueError, match="uniform"):
            generate(1, uniform=True, **option)
