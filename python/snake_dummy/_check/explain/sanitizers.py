"""A second build of C or C++, which stops at the first undefined behaviour and says where."""

import re
from collections.abc import Sequence

from snake_dummy._check.judge import Trial
from snake_dummy._check.languages import native
from snake_dummy._check.languages.language import Bench, Build
from snake_dummy._check.program import Program
from snake_dummy._check.run.record import Finding, Limits
from snake_dummy._native import Case

FLAGS = ["-O0", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
FLAGS += ["-D_GLIBCXX_ASSERTIONS"]
SETTINGS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:print_legend=0:malloc_context_size=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
STACK = 256  # megabytes: the sanitizer's own memory lies where a larger stack would
SAYS = [
    re.compile(r"runtime error: (.*)"),
    re.compile(r"Assertion '(.*' failed)"),
    re.compile(r"ERROR: AddressSanitizer: (?!ABRT|stack-overflow)([\w-]+)"),
]
LINE = re.compile(r"\bmain\.c(?:pp)?:(\d+)")


def sanitized(trial: Trial) -> Program | None:
    """Raises CompileError where the compiler has no sanitizers."""
    runner = trial.runner
    if not (isinstance(runner, Program) and runner.code and runner.code.language in ("c", "cpp")):
        return None

    def builder(bench: Bench) -> Build:
        return native(bench, FLAGS)._replace(settings=SETTINGS)

    return Program.built(runner.code, STACK, runner.workspace, builder)


def first_fault(program: Program, trial: Trial, cases: Sequence[Case]) -> Finding | None:
    slower = Limits(min(trial.limits.seconds, 1.0), 4 * trial.limits.megabytes + 256)
    runs = Trial(program, slower, trial.scheduler).attempts(
        cases, lambda attempt: attempt.verdict in ("RE", "TLE", "MLE")
    )
    errors = runs[-1].run.errors
    for pattern in SAYS:
        if (said := pattern.search(errors)) and (
            line := LINE.search(errors, errors.rfind("\n", 0, said.start()) + 1)
        ):
            text = re.sub(r"0x[0-9a-f]{6,}", "0x...", said[1])  # the same on every run
            text = f"assertion '{text}" if pattern is SAYS[1] else text
            return "sanitizer", {"line": int(line[1]), "text": text[:200]}
    return None
