"""Runs a Python solution: python.py MODE SOURCE NEIGHBOURS ENTRY [record]

ENTRY is the function to call, or empty for a script. The mode `once` runs it, and `serve` forks for
each case that it is sent, as process/host.py describes. This imports little, since a larger process
takes longer to fork.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

OUTPUT_LIMIT = 1 << 20
EVENTS_FILE = "snake-dummy-events"
# Loaded before the fork if the solution names them. They hold nothing that a case could leave.
PRELOADED = """array bisect collections copy dataclasses enum functools heapq itertools math numpy
    operator pprint queue re string threading typing"""


def compiled(path: str) -> CodeType:
    with open(path, encoding="utf-8") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def call(function: Any) -> str:
    words = iter(sys.stdin.read().split())
    n = int(next(words))
    apples = [(int(next(words)), int(next(words))) for _ in range(int(next(words)))]
    turns = [(int(next(words)), next(words)) for _ in range(int(next(words)))]
    return returned(function(n, apples, turns))


def returned(value: Any) -> str:
    """Digits for a whole number, and never for anything else."""
    if hasattr(type(value), "__index__") and not isinstance(value, bool):
        try:
            return str(value.__index__())
        except (TypeError, ValueError):  # an array, or too many digits
            pass
    import reprlib

    text = reprlib.repr(value)
    return f"{type(value).__name__}({text})" if text.lstrip("-").isdecimal() else text


def execute(code: CodeType, entry: str) -> int:
    """Runs it as the main module, and gives the exit status."""
    module = sys.modules["__main__"] = type(sys)("solution" if entry else "__main__")
    sys.modules.setdefault(module.__name__, module)
    # What it keeps beside itself belongs to this run alone.
    module.__file__ = os.path.abspath(os.path.basename(code.co_filename))
    vars(module)["__builtins__"] = sys.modules["builtins"]
    sys.argv = [module.__file__]
    answers = sys.stdout
    hide_our_frames()
    try:
        if entry:
            sys.stdout = sys.stderr
        exec(code, vars(module))
        if entry:
            print(call(eval(entry, vars(module))), file=answers, flush=True)
        return 0
    except BaseException as error:
        if isinstance(error, SystemExit) and not entry:
            if error.code is None or isinstance(error.code, int):
                return error.code or 0
            print(error.code, file=sys.stderr)
            return 1
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1


def hide_our_frames() -> None:
    """Lets the solution recurse exactly as deep as it could if Python ran it directly."""
    ours, frame = int(sys.version_info < (3, 12)), sys._getframe(1)  # 3.11 counts `exec` too
    while frame:
        ours, frame = ours + 1, frame.f_back  # type: ignore[assignment]
    get_limit = sys.getrecursionlimit
    set_limit = sys.setrecursionlimit
    set_limit(get_limit() + ours)
    vars(sys)["getrecursionlimit"] = lambda: get_limit() - ours
    vars(sys)["setrecursionlimit"] = lambda limit: set_limit(min(limit + ours, 2**31 - 1))


def recording(source: str) -> Callable[[CodeType, str], int]:
    """A way to run it that leaves a recorder's events. What all runs share is made ready here."""
    import json
    import threading

    recorders: dict[str, Any] = {}
    for name in "recorder", "last_test":
        names: dict[str, Any] = {"__name__": name}
        exec(compiled(os.path.join(os.path.dirname(__file__), f"{name}.py")), names)
        recorders |= names
    last_test = recorders["LastTest"](source)  # each run has a process of its own

    def recorded(code: CodeType, entry: str) -> int:
        path = os.path.abspath(EVENTS_FILE)

        def save() -> None:
            with open(path, "w") as file:
                file.writelines(f"{json.dumps(event)}\n" for event in recorder.events)

        def stop() -> None:
            save()
            os._exit(1)

        recorder = recorders["Recorder"](source, stop, last_test)
        with recorder:
            threading.settrace(sys.gettrace())  # some start a thread to get a deeper stack
            status = execute(code, entry)
            for thread in threading.enumerate()[1:]:
                thread.join()
        save()
        return status

    return recorded


def finish(status: int) -> NoReturn:
    """What a solution can see of Python's exit, which as a whole takes longer than a case."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    if atexit := sys.modules.get("atexit"):
        atexit._run_exitfuncs()
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    vars(sys.modules["__main__"]).clear()  # flushes the files that it left open
    os._exit(status & 255)


if sys.platform != "win32":

    def serve(code: CodeType, entry: str, run: Any) -> None:
        import gc
        import select

        for name in {name.partition(".")[0] for name in code.co_names} & {*PRELOADED.split()}:
            try:  # noqa: SIM105 - contextlib is slow to import
                __import__(name)
            except ImportError:
                pass
        requests, replies = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115 - open until the end
        os.dup2(os.open("input", os.O_RDWR | os.O_CREAT), 0)
        os.unlink("input")
        sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc] # noqa: SIM115
        gc.freeze()
        while header := requests.readline():
            os.ftruncate(0, os.pwrite(0, requests.read(int(header)), 0))
            os.lseek(0, 0, os.SEEK_SET)
            (output, to_output) = os.pipe()
            (errors, to_errors) = os.pipe()
            if not (child := os.fork()):
                try:
                    os.setpgid(0, 0)
                    os.dup2(to_output, 1)
                    os.dup2(to_errors, 2)
                    os.closerange(3, to_errors + 1)
                    finish(run(code, entry))
                finally:
                    os._exit(120)
            os.close(to_output)
            os.close(to_errors)
            reply = collect(child, output, errors, select.select)
            if has_children():  # they would live on into the next case
                return
            while reply:
                reply = reply[os.write(replies, reply) :]

    def has_children() -> bool:
        """Whether a case left a process behind. Under the sandbox, those become ours."""
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return False
        return True

    def collect(child: int, output: int, errors: int, select: Any) -> bytes:
        streams = {output: bytearray(), errors: bytearray()}
        pipes = [output, errors]
        while pipes and len(streams[output]) <= OUTPUT_LIMIT:
            for pipe in select(pipes, [], [])[0]:
                if chunk := os.read(pipe, 1 << 16):
                    streams[pipe] += chunk
                else:
                    pipes.remove(pipe)
            del streams[errors][:-OUTPUT_LIMIT]
        if pipes:
            os.kill(child, 9)
        _, status, usage = os.wait4(child, 0)
        try:  # noqa: SIM105
            os.killpg(child, 9)
        except OSError:  # it left no children
            pass
        os.close(output)
        os.close(errors)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        header = os.waitstatus_to_exitcode(status), *map(len, streams.values()), peak
        return b"%d %d %d %d\n" % header + streams[output] + streams[errors]


def forget_the_package_if_it_is_hidden() -> None:
    """Makes its import fail as on a judge, and not for want of a permission."""
    try:
        open(os.path.join(os.path.dirname(__file__), os.pardir, "__init__.py")).close()
    except PermissionError:
        sys.modules["snake_dummy"] = None  # type: ignore[assignment]


def main(mode: str, source: str, neighbours: str, entry: str, record: str = "") -> int:
    forget_the_package_if_it_is_hidden()
    if neighbours:
        installed = (at for at, path in enumerate(sys.path) if path.endswith("-packages"))
        sys.path.insert(next(installed, len(sys.path)), neighbours)
    run = recording(source) if record else execute
    if mode == "serve" and sys.platform != "win32":
        serve(compiled(source), entry, run)
        return 0
    return run(compiled(source), entry)


if __name__ == "__main__":
    HOST = sys.modules[__name__]  # kept alive when the solution takes its place
    sys.exit(main(*sys.argv[1:]))
