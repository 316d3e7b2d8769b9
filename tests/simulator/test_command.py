"""The command as a whole, and `solve`."""

import json
import os
import signal
import subprocess

import pytest
from helpers import (
    COMMAND,
    command,
    linux_only,
    missing,
    need_program,
    on_terminal,
    posix_only,
    python,
)

import snake_dummy

GOOD, BAD_VALUE, BROKEN = "9\n0\n1\n5 D\n", "9\n0\n1\n5 R\n", "9\n0\n2\n5 D\n7\n"


def test_it_stands_in_for_a_contest_solution():
    done = command(stdin=GOOD)
    assert (done.returncode, done.stdout, done.stderr) == (0, "14\n", "")


def test_example_and_version():
    assert command("solve", "--example").stdout == "9\n21\n13\n"
    assert command("--version").stdout == f"snake-dummy {snake_dummy.__version__}\n"


def test_sound_cases_are_answered_before_an_error():
    done = command("solve", stdin=GOOD + BAD_VALUE + GOOD)
    assert (done.returncode, done.stdout) == (2, "14\n")
    assert "<stdin>, line 8: " in done.stderr


def test_keep_going(tmp_path):
    files = {
        "1.in": GOOD + BAD_VALUE + GOOD,
        "2.in": BROKEN + GOOD,
        "3.in": '{"n": 4, "apples": [], "turns": [{"time": 3,\n{"n": 4}\n'
        'oops\n{"n": 4, "apples": [], "turns": []}',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = command("solve", "missing.in", "--keep-going", tmp_path)
    assert done.returncode == 2
    assert done.stdout.split() == ["error", "14", "error", "14", *["error"] * 4, "4"]
    assert len(done.stderr.splitlines()) == 6


def test_json():
    done = command("solve", "--json", "--keep-going", stdin=GOOD + BAD_VALUE)
    first, second = map(json.loads, done.stdout.splitlines())
    assert first == {
        "source": "<stdin>:1",
        "time": 14,
        "cause": "wall",
        "cell": [10, 6],
        "length": 1,
    }
    assert second.keys() == {"source", "error"}


@pytest.mark.parametrize("workers", [1, 2, -1])
def test_many_cases_keep_their_order(workers, tmp_path):
    sides = range(1, 150_000)
    (tmp_path / "many.in").write_text("".join(f"{n}\n0\n0\n" for n in sides))
    assert command("solve", "-j", workers, tmp_path).stdout.split() == list(map(str, sides))


@pytest.mark.parametrize("arguments", [["solve", "-j", "0"], ["solve", "nowhere"], ["nonsense"]])
def test_bad_usage(arguments):
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert arguments[-1] in done.stderr


@pytest.mark.parametrize(
    "locale", [{}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]
)
def test_korean_paths_with_spaces(locale, tmp_path):
    path = tmp_path / "내 반례 1.in"
    path.write_text(GOOD + "9 0 1 5 뱀", encoding="utf-8")
    done = command("solve", path, "--json", env=os.environ | locale)
    assert json.loads(done.stdout)["source"] == f"{path}:1"
    assert done.returncode == 2
    assert os.name == "nt" or f"{path}, line 5" in done.stderr


@linux_only
@pytest.mark.parametrize("encoding", ["euc-kr", "utf-8"])
def test_korean_paths_in_a_korean_locale(encoding, tmp_path):
    define = [need_program("localedef"), "-i", "ko_KR", "-f", "EUC-KR", tmp_path / "ko_KR.EUC-KR"]
    if subprocess.run(define, capture_output=True).returncode:
        missing("the Korean locale's source")
    path = tmp_path / os.fsdecode("내 반례 뱀.in".encode(encoding))
    path.write_text(GOOD)
    env = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "ko_KR.EUC-KR", "PYTHONUTF8": "0"}
    assert python("import sys; print(sys.getfilesystemencoding())", env=env) == "euc_kr"
    assert command("solve", path, env=env).stdout == "14\n"


@posix_only
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("solve <&-", 2, "there is no case"),
        ("show - <&-", 2, "there is no case"),
        ("solve --example >&-", 0, ""),
        ("solve nowhere 2>&-", 2, ""),
    ],
)
def test_closed_streams(line, status, message):
    words = ["sh", "-c", f'"$@" {line}', "sh", *COMMAND]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_one_case_loads_nothing_heavy():
    code = """
        import sys
        from snake_dummy._cli import main
        sys.argv[1:] = ["solve", "-j", "2"]
        main()
        print([name for name in ("numpy", "tqdm") if name in sys.modules])
    """
    assert python(code, input=GOOD) == "14\n[]"


@linux_only
@pytest.mark.parametrize(
    ("opening", "piece", "status"),
    [
        (
            b"",
            b"1\n0\n0\n" * 10 + b"100\n0\n999\n" + b"".join(b"%d D\n" % t for t in range(1, 1000)),
            0,
        ),
        (b"", b"1 ", 2),
        (b"", b" ", 2),
        (b"", b"\0", 2),
        (b'{"n": [', b"1,\n", 2),
        (b"7\n9999999999\n", b"2 2\n", 2),
    ],
    ids=["cases", "endless line", "endless blank", "binary", "endless JSON", "claimed count"],
)
def test_200_megabytes_of_input_need_under_150(opening, piece, status):
    code = f"""
        import io, os, sys
        from snake_dummy._cli import main

        class Source(io.RawIOBase):
            block = {piece!r} * (2**18 // {len(piece)})
            blocks = iter([{opening!r} + block] + [block] * 800)
            def read(self, size):
                return next(self.blocks, b"")

        sys.argv[1:], sys.stdin, sys.stdout = [], Source(), open(os.devnull, "w")
        sys.stdin.buffer = sys.stdin
        print(main(), peak_megabytes() < 150, file=sys.__stdout__)
    """
    assert python(code) == f"{status} True"


def start(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes)


def test_a_closed_pipe_is_quiet():
    with start("solve") as process:
        process.stdout.close()
        process.stdin.write(GOOD.encode())
        process.stdin.close()
        assert process.stderr.read() == b""
        assert process.wait() == 0


@posix_only
def test_it_answers_as_a_pipe_fills_and_ctrl_c_gives_130():
    with start("solve") as process:
        process.stdin.write(GOOD.encode() * 2)
        process.stdin.flush()
        assert process.stdout.readline() == b"14\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@posix_only
def test_with_no_arguments_on_a_terminal_it_prints_its_help():
    assert "usage: snake-dummy" in on_terminal(COMMAND, NO_COLOR="1")


@posix_only
def test_long_work_shows_a_bar_on_a_terminal(tmp_path):
    (tmp_path / "many.in").write_text(GOOD * 300)
    code = """if True:
        import sys
        from snake_dummy._cli import late_bar, solve
        late_bar.SECONDS_BEFORE_BAR = 0
        solve.run(sys.argv[1:])
    """
    assert "B/s" in on_terminal([COMMAND[0], "-c", code, tmp_path])


def test_a_failed_check_stays_failed_and_saves_when_nobody_reads(save, tmp_path):
    with start("check", save("print(0)"), "-t", "30", "-o", tmp_path / "out") as process:
        process.stdout.close()
        assert b"Errno" not in process.stderr.read()
        assert process.wait() == 1
    assert len(list((tmp_path / "out").iterdir())) == 3


@linux_only
@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full"])
def test_good_answers_survive_a_broken_standard_error(errors, save):
    paths = [save(BAD_VALUE, "bad.in"), "/proc/self/mem", save(GOOD, "good.in")]
    words = ["sh", "-c", f'"$@" {errors}', "sh", *COMMAND, "solve", "--keep-going", *paths]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (2, ["error", "error", "14"])


@linux_only
def test_a_read_error_names_the_file():
    for name in "solve", "show", "trace":
        assert "/proc/self/mem: Input/output error" in command(name, "/proc/self/mem").stderr


@posix_only
def test_a_failed_write_leaves_what_was_there_and_names_the_file(save, tmp_path):
    import resource

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

    old = save("old", "game.html")
    done = command("show", "-", "-o", old, stdin=GOOD, preexec_fn=limited)
    assert (done.returncode, old.read_text(), "game.html: " in done.stderr) == (2, "old", True)
    done = command("generate", "--turn-count", 100, "-o", tmp_path, preexec_fn=limited)
    assert (done.returncode, list(tmp_path.iterdir()), ".in: " in done.stderr) == (2, [old], True)


@pytest.mark.parametrize(
    "words", ["solve", "solve --", "show - -o", "check", "check a.py -d", "grade", "generate 1", ""]
)
def test_escape_codes_in_a_name_do_not_reach_the_terminal(words):
    done = command(*words.split(), "a\x1b[2Jb", stdin=GOOD)
    assert (done.returncode, "\x1b" in done.stdout + done.stderr) == (2, False)
    assert "[2Jb" in done.stderr


def test_wildcards_are_expanded_only_where_the_shell_does_not(save, tmp_path):
    for n in 10, 2:
        save(f"{n} 0 0", f"[{n}].in")
    done = command("solve", "*.in", cwd=tmp_path)
    assert done.stdout.split() == (["2", "10"] if os.name == "nt" else [])
    assert command("show", "*.in", cwd=tmp_path).returncode == (0 if os.name == "nt" else 2)
