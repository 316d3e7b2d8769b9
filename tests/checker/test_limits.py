"""Time, memory, and leaving no process behind. Those that keep a log need to be unconfined."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from helpers import COMMAND, linux_only, posix_only, python, right, said

from snake_dummy import Source, check, grade, suite

BUSY = "import time\nwhile time.process_time() < 0.15: pass\n"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def sleeper(log):
    """It and a child, which leaves its group, note their ids and sleep."""
    note = f"import os, time; print(os.getpid(), file=open({str(log)!r}, 'a'), flush=True)"
    child = f"[sys.executable, '-c', {note + '; time.sleep(600)'!r}]"
    return f"import subprocess as s, sys\ns.Popen({child}, start_new_session=True)\n{note}\n"


def still_running(log):
    def is_running(pid):
        try:
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_running, log.read_text().split()))


@pytest.mark.slow
def test_a_time_out_ends_the_program_and_its_children(save):
    log = save("", "pids")
    grades = grade(
        [Source(sleeper(log) + "time.sleep(600)")], count=1, timeout=1, explain=False, sandbox=False
    )
    assert (grades[0].verdict, still_running(log)) == ("TLE", [])
    assert len(log.read_text().split()) >= 2


@posix_only
def test_a_child_that_is_left_behind_ends_with_the_check(save):
    log = save("", "pids")
    detached = sleeper(log).replace("session=True", "session=True, stdout=-3, stderr=-3")
    assert check(
        Source(f"{detached}time.sleep(0.2)\n{right()}"), count=2, timeout=30, sandbox=False
    )
    assert len(log.read_text().split()) >= 3
    wait_until(lambda: not still_running(log))  # one that was killed takes a moment to go


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGQUIT", "SIGKILL"])
@pytest.mark.slow
def test_stopping_the_command_ends_the_programs(name, save):
    log = save("", "pids")
    path = save(sleeper(log) + "time.sleep(600)")
    restore = lambda: [signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGQUIT)]  # noqa: E731
    with subprocess.Popen(
        [*COMMAND, "check", "-t", "600", "--no-sandbox", path], preexec_fn=restore
    ) as process:
        wait_until(lambda: len(log.read_text().split()) >= 2)
        process.send_signal(getattr(signal, name))
        assert process.wait() == (-9 if name == "SIGKILL" else 130)
    wait_until(lambda: not still_running(log))


@posix_only
@pytest.mark.slow
def test_time_spent_suspended_does_not_count(save):
    log = save("", "started")
    path = save(f"open({str(log)!r}, 'a').write('.')\n{BUSY}{right()}")
    with subprocess.Popen(
        [*COMMAND, "check", "-t", "1", "--count", "1", "--no-sandbox", path]
    ) as process:
        wait_until(log.read_text)
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        for member in family:
            member.suspend()
        time.sleep(1.5)
        for member in family:
            member.resume()
        assert process.wait() == 0
    assert log.read_text() == ".."  # in the host, and then the plain process that confirms a pass


@linux_only
@pytest.mark.slow
def test_time_spent_waiting_for_a_core_does_not_count():
    pinned = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    hogs = [subprocess.Popen([sys.executable, "-c", pinned + "while True: pass"]) for _ in range(2)]
    try:
        # Eight runs and two hogs share one core, so each run takes three times its limit.
        grades = grade([Source(pinned + BUSY + right())], count=8, timeout=0.5, workers=8)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert [mark[0] for mark in grades._rows[0][1]] == ["AC"] * 8


HOGS = {
    "py": "kept = []\nwhile True: kept.append(bytearray(b'x') * 10**6)",
    "c": "#include <stdlib.h>\nint main() { for (;;) *(volatile char *)malloc(999) = 1; }",
    "java": "class Main { public static void main(String[] a) { a = new String[1 << 29]; } }",
    "js": "for (const kept = []; ; ) kept.push(new Array(9999).fill(0.5));",
}


@pytest.mark.parametrize("language", HOGS)
@pytest.mark.slow
def test_too_much_memory(language):
    right(language)
    source = Source(HOGS[language], language)
    report = grade([source], count=1, memory=100, timeout=30, explain=False)[0]
    assert (report.verdict, report.actual) == ("MLE", "more than 100 MB of memory")


@pytest.mark.slow
def test_an_endless_loop_is_shrunk_and_shown():
    text = right("py", {"print(t)": "while t > 15: pass\nprint(t)"})
    report = check(Source(text), timeout=1)
    assert (report.verdict, report.cases_run, report.expected > 15) == ("TLE", 2, True)
    assert report.case != suite(2)[1]
    assert "going round these lines: 33." in said(report)


@pytest.mark.slow
def test_a_time_out_neither_convicts_nor_acquits():
    text = right("py", {"print(t)": "while n == 60: pass\nprint(t + 1)"})
    assert check(Source(text), timeout=1 + 4 * (os.name == "nt")).mistake == "time-off-by-one"


def test_answers_that_vary_fail_with_a_warning():
    report = check(Source("import os; print(os.getpid())"), timeout=30)
    assert (report.verdict, report.mistakes) == ("WA", ())
    assert "vary from run to run" in report.warnings[0]


def test_a_start_that_fails_with_an_internal_error_is_tried_again(monkeypatch):
    popen, starts = subprocess.Popen, []

    def every_other(*given, **options):
        starts.append(given)
        if len(starts) % 2:
            error = OSError(22, "Internal error")
            error.winerror = 1359
            raise error
        return popen(*given, **options)

    monkeypatch.setattr(subprocess, "Popen", every_other)
    assert check(Source(right("py")), count=3, workers=1, timeout=30, sandbox=False)
    assert len(starts) >= 4


@posix_only
@pytest.mark.parametrize("sandbox", [None, False])
def test_verdicts_are_right_where_sigchld_is_ignored(sandbox):
    code = f"""
        import signal, subprocess
        from concurrent.futures import ThreadPoolExecutor
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        def verdict(text):
            return sd.check(sd.Source(text), count=1, timeout=30, sandbox={sandbox}).verdict
        print(verdict("print(9)"), *ThreadPoolExecutor().map(verdict, ["print(9); exit(3)"] * 2))
        print(subprocess.run("exit 3", shell=True).returncode)  # which is lost, as it was before
    """
    assert python(code).split() == ["AC", "RE", "RE", "0"]
