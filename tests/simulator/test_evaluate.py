"""`evaluate` on iterables, and `Results`."""

import json

import pytest
from helpers import linux_only, posix_only, python
from hypothesis import given
from hypothesis import strategies as st
from oracle import SAMPLES, fields, play
from strategies import raw_cases

from snake_dummy import Case, CaseError, evaluate


@given(st.lists(raw_cases(), max_size=4))
def test_every_form_of_a_case_agrees_with_the_oracle(raws):
    forms = [
        form
        for raw in raws
        for case in [Case(*raw)]
        for form in (raw, case, case.to_dict(), str(case), json.dumps(case.to_dict()).encode())
    ]
    expected = [play(*raw) for raw in raws for _ in range(5)]
    assert list(map(fields, evaluate(iter(forms)))) == expected


@pytest.mark.parametrize("workers", [1, 2, 7, -1])
def test_uneven_work_over_several_chunks_keeps_its_order(workers):
    heavy = Case(3, [], dict.fromkeys(range(2, 100_001, 2), "D"))
    cases = [heavy if n % 9000 == 0 else (n, (), ()) for n in range(1, 70_000)]
    expected = [100_003 if n % 9000 == 0 else n for n in range(1, 70_000)]
    assert evaluate(cases, workers=workers).time.tolist() == expected


def test_results():
    results = evaluate([SAMPLES[0], "<b>", SAMPLES[2], None], errors="collect")
    assert results.time.tolist() == [9, -1, 13, -1]
    assert results.cause.tolist() == ["wall", "", "body", ""]
    assert (results.row[0], results.col[0], results.length[0]) == (7, 4, 2)
    assert {getattr(results, name).dtype.name for name in ("time", "row", "col", "length")} == {
        "int64"
    }
    assert list(results.errors) == [1, 3]
    assert (len(results), results[1], results[-2]) == (4, None, Case(*SAMPLES[2]).outcome())
    assert repr(results) == "<Results of 4 cases: 1 wall, 1 body, 2 refused; seconds 9 to 13>"
    with pytest.raises(IndexError):
        results[4]


def test_messages_stay_text_in_a_notebook():
    page = evaluate([("<img>", [], [])], errors="collect")._repr_html_()
    assert "&lt;img&gt;" in page
    assert "<img" not in page


@pytest.mark.parametrize("workers", [1, 4])
@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        ((6, [(0, 3)], []), CaseError, r"apples\[0\]: \(0, 3\) is off the board"),
        ((True, [], []), TypeError, "n: expected a whole number"),
        ({"n": 6, "apples": []}, CaseError, 'has no "turns"'),
        ((6, []), CaseError, "is not a Case"),
        (6, TypeError, "expected a Case"),
    ],
)
def test_the_first_bad_case_is_named(workers, bad, error, message):
    with pytest.raises(error, match=rf"cases\[40000\]: .*{message}"):
        evaluate([SAMPLES[0]] * 40_000 + [bad, None], workers=workers)


@pytest.mark.parametrize(
    ("cases", "options", "error"),
    [
        ("cases.in", {}, FileNotFoundError),
        (b"cases.in", {}, TypeError),
        (Case(5), {}, TypeError),
        ([], {"workers": 0}, ValueError),
        ([], {"workers": 1.5}, TypeError),
        ([], {"errors": "ignore"}, ValueError),
    ],
)
def test_bad_arguments(cases, options, error):
    with pytest.raises(error, match=next(iter(options), "cases")):
        evaluate(cases, **options)


def test_collect_does_not_hide_an_error_in_the_iterable_itself():
    with pytest.raises(TypeError, match="unsupported operand"):
        evaluate(((n + 1, [], []) for n in [1, None]), errors="collect")


def test_progress(capsys):
    evaluate(SAMPLES, progress=True)
    assert "3/3" in capsys.readouterr().err


@linux_only
def test_a_generator_needs_memory_only_for_its_results():
    bytes_per_case = python("""
        sd.evaluate([])
        before = peak_megabytes()
        results = sd.evaluate((9, [(2, 2)], [(3, "D")]) for _ in range(3 * 10**6))
        print((peak_megabytes() - before) * 2**20 / len(results))
    """)
    assert float(bytes_per_case) < 60


@posix_only
def test_ctrl_c_stops_a_batch_that_would_take_hours():
    code = """
        import os, signal, threading
        heavy = sd.Case(10**9, [], ((second * 1000, "D") for second in range(1, 10**6)))
        sd.evaluate([])
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            sd.evaluate([heavy] * 10**6, workers=2)
        except KeyboardInterrupt:
            print("stopped")
    """
    assert python(code) == "stopped"


@posix_only
def test_a_forked_child_can_run_a_threaded_batch():
    code = """
        import os
        cases = [sd.Case(3, [], dict.fromkeys(range(2, 1001, 2), "D"))] * 1000
        total = sd.evaluate(cases, workers=2).time.sum()
        if os.fork() == 0:
            os._exit(7 if sd.evaluate(cases, workers=2).time.sum() == total else 1)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert python(code) == "7"


@pytest.mark.parametrize("errors", ["raise", "collect"])
@pytest.mark.parametrize("kind", [TypeError, CaseError])
def test_an_error_of_the_callers_own_passes_through_with_its_traceback(errors, kind):
    def apples():
        yield 2, 2
        raise kind("mine")

    with pytest.raises(kind, match=r"^mine$") as caught:
        evaluate([(5, apples(), [])], errors=errors)
    assert caught.traceback[-1].name == "apples"


def test_a_list_may_mix_cases_with_other_forms():
    cases = [Case(n) for n in range(1, 40_000)] + [(7, [], []), Case(8), None, "9 0 0"]
    assert evaluate(cases, errors="collect").time.tolist() == [*range(1, 40_000), 7, 8, -1, 9]


@linux_only
def test_a_generator_of_huge_cases_needs_no_more_memory_for_more_workers():
    megabytes = python("""
        import numpy as np
        apples = np.full((10**6, 2), 2)
        before = peak_megabytes()
        sd.evaluate(((9, apples, []) for _ in range(80)), workers=20)
        print(peak_megabytes() - before)
    """)
    assert float(megabytes) < 150
