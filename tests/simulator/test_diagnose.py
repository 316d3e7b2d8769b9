"""`diagnose`, on answers into which known mistakes have been planted."""

import functools
import itertools
import pickle

import numpy as np
import pytest
from helpers import command, linux_only, need_module, posix_only, python

from snake_dummy import Case, diagnose, evaluate, generate, to_arrow, wrong_answers
from snake_dummy._native import answers_of_ways
from snake_dummy._puzzle.mistakes import WAYS, together

pd = need_module("pandas")

CASES = generate(1500, seed=5)
RIGHT, WRONG = evaluate(CASES).time, wrong_answers(CASES)
NAMES = [key for key in WRONG if "/" not in key]
NOISES = [
    lambda rng: RIGHT + rng.choice([-3, -2, -1, 1, 2, 3], len(RIGHT)),
    lambda rng: rng.integers(1, 15, len(RIGHT)),
    lambda rng: rng.permutation(RIGHT),
    lambda rng: np.full(len(RIGHT), rng.integers(1, 12)),
    lambda rng: (RIGHT * rng.lognormal(0, 0.4, len(RIGHT))).astype(int),
]


def planted(keys, rng, noise):
    """Each of the keys is followed on 35% of the rows or more."""
    given, lots, start = RIGHT.copy(), rng.random(len(RIGHT)), 0
    for key in keys:
        end = start + rng.uniform(0.35, 1 / len(keys))
        given = np.where((start <= lots) & (lots < end), WRONG[key], given)
        start = end
    return np.where(rng.random(len(RIGHT)) < noise, NOISES[rng.integers(len(NOISES))](rng), given)


def test_each_way_of_making_a_mistake_is_named_alone():
    rng = np.random.default_rng(0)
    for key in WRONG:
        found = diagnose(CASES, planted([key], rng, rng.uniform(0, 0.2)))
        assert list(found.mistakes) == [key.partition("/")[0]], key


@pytest.mark.parametrize("first", NAMES[:-1])
def test_both_of_a_pair_are_named_and_no_other(first):
    rng = np.random.default_rng(NAMES.index(first))
    for second in NAMES[NAMES.index(first) + 1 :]:
        found = diagnose(CASES, planted([first, second], rng, rng.uniform(0, 0.2)))
        assert set(found.mistakes) == {first, second}
        assert sum(given for given, _ in found.mistakes.values()) + found.unexplained == found.wrong


@pytest.mark.parametrize("name", NAMES)
def test_a_mistake_on_a_twentieth_of_the_cases_is_named(name):
    rows = np.random.default_rng(0).permutation(np.flatnonzero(WRONG[name] != RIGHT))[:75]
    given = RIGHT.copy()
    given[rows] = WRONG[name][rows]
    found = diagnose(CASES, given)
    assert (list(found.mistakes), found.unexplained) == ([name], 0)


@functools.cache
def answers_of_each_pair():
    pairs = [(a, b) for a, b in itertools.combinations(WAYS, 2) if "/" not in a + b]
    ways = [together([WAYS[a], WAYS[b]]) for a, b in pairs]
    return dict(zip(pairs, answers_of_ways(iter(CASES), ways, 1), strict=True))


@pytest.mark.parametrize("first", NAMES[:-1])
def test_two_mistakes_made_at_once_are_named_and_no_third(first):
    pairs = answers_of_each_pair()
    for pair, given in pairs.items():
        if pair[0] != first:
            continue
        named = set(diagnose(CASES, given).mistakes)
        assert named <= set(pair), pair
        # One mistake may hide the other, or some other solver may answer alike.
        rivals = [*WRONG.values(), *(pairs[other] for other in pairs if other != pair)]
        if all((given != rival).sum() >= 10 for rival in rivals):
            assert named == set(pair), pair


def test_two_mistakes_made_at_once_are_told_as_such():
    given = answers_of_each_pair()["apple-not-removed", "tail-moves-first"]
    found = pickle.loads(pickle.dumps(diagnose(CASES, given)))
    assert (set(found.mistakes), found.unexplained) == (
        {"apple-not-removed", "tail-moves-first"},
        0,
    )
    assert set(found.mistakes.values()) == {(found.wrong, found.wrong)}
    assert "together with tail-moves-first" in str(found)
    assert "other cases" not in str(found)


@pytest.mark.parametrize("noise", NOISES)
def test_a_few_noisy_answers_name_nothing_however_often_they_are_repeated(noise):
    rng = np.random.default_rng(0)
    for rows in rng.integers(len(CASES), size=(10, 20)):
        cases, given = [CASES[at] for at in rows], noise(rng)[rows]
        assert diagnose(cases, given).mistakes == {}
        assert diagnose(cases * 16, np.tile(given, 16)).mistakes == {}


def test_one_number_is_told_and_no_mistake_is_made_of_it():
    cases = generate(200, n=9)
    found = diagnose(cases, [9] * 200)
    assert (found.mistakes, "200 of 200 answers are the same number: 9" in str(found)) == ({}, True)
    assert "each student or model apart" in str(found)
    assert "same number" not in str(diagnose(CASES, WRONG["never-turns"]))


def test_the_bar_counts_the_weighing_too(capsys):
    diagnose(CASES[:50], WRONG["never-turns"][:50], progress=True)
    assert "trying mistakes100%" in capsys.readouterr().err.replace(": ", "")


def test_noise_alone_lists_nothing():
    rng = np.random.default_rng(0)
    for noise, share in itertools.product(NOISES, [0.2, 0.6, 1] * 2):
        found = diagnose(CASES, np.where(rng.random(len(RIGHT)) < share, noise(rng), RIGHT))
        assert (found.mistakes, found.unexplained) == ({}, found.wrong)
        assert "No known mistake" in str(found)


def test_the_counts_and_the_forms():
    given = [*WRONG["tail-moves-first"][:-2].tolist(), "\\boxed{6}", None, 7]
    found = pickle.loads(pickle.dumps(diagnose([*CASES, "<b>"], given)))
    exposed = int((WRONG["tail-moves-first"] != RIGHT)[:-2].sum())
    assert (found.correct, found.wrong, found.unreadable, found.refused) == (
        1498 - exposed,
        exposed,
        2,
        1,
    )
    assert (found.mistakes, found.unexplained) == ({"tail-moves-first": (exposed, exposed)}, 0)
    assert found.to_pandas().to_numpy().tolist() == [
        ["tail-moves-first", exposed, exposed, 1, "tail-moves-first"]
    ]
    for shown in str(found), found._repr_html_():
        assert f"given on {exposed} of the {exposed} cases that would expose it" in shown
        assert "2 unreadable" in shown
        assert "First refused: cases[1500]" in shown
    assert "&lt;b&gt;" in diagnose([("<b>", [], [])], [1])._repr_html_()
    assert (str(diagnose([], [])), len(diagnose([], []).to_pandas())) == ("0 of 0 correct", 0)


def test_mistakes_that_the_cases_cannot_tell_apart_are_not_picked_from():
    one, other = WRONG["tail-moves-first"], WRONG["never-grows"]
    kept = np.flatnonzero(one == other)
    found = diagnose([CASES[at] for at in kept], one[kept])
    assert (found.mistakes, found.unexplained) == ({}, found.wrong)
    assert "fit tail-moves-first and never-grows alike: these cases cannot tell" in str(found)


def test_a_large_batch_has_exact_counts_and_says_that_it_was_sampled(tmp_path):
    given = np.tile(planted(["row-col-swapped"], np.random.default_rng(0), 0.1), 20)
    found = diagnose(CASES * 20, given)
    assert (found.wrong, list(found.mistakes)) == (
        (given != np.tile(RIGHT, 20)).sum(),
        ["row-col-swapped"],
    )
    unexplained = (given != np.tile(RIGHT, 20)) & (given != np.tile(WRONG["row-col-swapped"], 20))
    assert found.unexplained == pytest.approx(unexplained.sum(), rel=0.15)
    assert "seeded sample" in str(found)
    assert str(diagnose(to_arrow(CASES * 20).to_reader(777), given, workers=1)) == str(found)


def test_what_was_left_out_is_said(save):
    assert "1 of the cases is too large" in str(diagnose([Case(10**6), Case(4)], [7, 7]))
    path = save('input,given\n0 0 0,1\n4 0 0,"4\n5 0 0,5', "t.csv")
    assert "the rest of the file was not read" in str(diagnose(path, "given"))


def test_the_command_ends_with_the_same_summary(tmp_path):
    frame = pd.DataFrame({"input": map(str, CASES), "답": WRONG["turns-off-by-one/late"]})
    frame.to_csv(path := tmp_path / "t.csv", encoding="cp949")
    found = diagnose(path, "답", encoding="cp949")
    printed = command("solve", path, "--answers", "답", "--encoding", "cp949").stdout
    assert (list(found.mistakes), printed.endswith(f"\n{found}\n")) == (["turns-off-by-one"], True)


def test_a_series_of_answers_goes_by_its_labels():
    frame = pd.DataFrame({"input": map(str, CASES[:50]), "given": RIGHT[:50]})
    shuffled = frame.sample(frac=1, random_state=0)
    assert evaluate(shuffled, answers=frame.given).correct.all()
    assert diagnose(shuffled.input, frame.given).correct == 50
    twice = pd.concat([frame, frame])
    assert evaluate(twice, answers=twice.given).correct.all()
    renamed = frame.set_axis(map(str, frame.index))
    for cases, answers in (twice[::-1], twice), (frame[:9], frame), (renamed, frame):
        with pytest.raises(ValueError, match=r"one to one.*to_numpy\(\)"):
            evaluate(cases, answers=answers.given)


@linux_only
def test_many_rows_need_no_more_memory_than_few():
    code = """
        rows = ({"input": "9 0 1 5 D", "given": 14 + at % 2} for at in range(COUNT))
        assert sd.diagnose(rows, "given").wrong == COUNT // 2
        print(peak_megabytes())
    """
    few, many = (float(python(code.replace("COUNT", count))) for count in ("100000", "1000000"))
    assert many < few + 10


@posix_only
def test_ctrl_c_stops_it():
    code = """
        import itertools, os, signal, threading
        sd.diagnose([], [])
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            sd.diagnose(itertools.repeat({"input": "4 0 0", "given": 5}), "given")
        except KeyboardInterrupt:
            print("stopped")
    """
    assert python(code) == "stopped"
