"""Simulate the snake puzzle Dummy: at which second does the snake crash?

`simulate` answers one puzzle, `Game` plays one step by step, and `Case` holds one. `read_cases`
reads files, `evaluate` plays many at once, `Games` steers many, `trace` lists their seconds, and
`generate` makes new ones. `check` shows why a solution fails, `grade` tests many,
`diagnose` names the mistakes in a batch of answers, and `wrong_answers` says what each
would answer.
"""

from snake_dummy._batch.read_cases import read_cases
from snake_dummy._native import VERSION as _VERSION
from snake_dummy._native import Case, CaseError, Game, Outcome, generate, simulate

__version__: str = _VERSION

__all__ = [
    "Case",
    "CaseError",
    "Diagnosis",
    "Game",
    "Games",
    "Grades",
    "Outcome",
    "Replay",
    "Report",
    "Results",
    "Source",
    "Trace",
    "__version__",
    "check",
    "diagnose",
    "evaluate",
    "generate",
    "grade",
    "read_cases",
    "simulate",
    "suite",
    "to_arrow",
    "trace",
    "wrong_answers",
]

# These load on first use, so that importing the package and starting the command stay quick.
_LAZY = {
    "evaluate": "_batch.results.evaluate",
    "diagnose": "_batch.diagnosis.diagnose",
    "Diagnosis": "_batch.diagnosis.diagnosis",
    "Games": "_game.games",
    "Results": "_batch.results.results",
    "to_arrow": "_batch.results.to_arrow",
    "wrong_answers": "_batch.results.wrong_answers",
    "Replay": "_draw.replay",
    "check": "_check.check",
    "grade": "_check.grading.grade",
    "suite": "_check.cases.suite",
    "Report": "_check.report.report",
    "Grades": "_check.grading.grades",
    "Source": "_check.solution.source",
    "trace": "_game.trace",
    "Trace": "_game.trace",
    "load_ipython_extension": "_cli.magic",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake_dummy._batch.diagnosis.diagnose import diagnose
    from snake_dummy._batch.diagnosis.diagnosis import Diagnosis
    from snake_dummy._batch.results.evaluate import evaluate
    from snake_dummy._batch.results.results import Results
    from snake_dummy._batch.results.to_arrow import to_arrow
    from snake_dummy._batch.results.wrong_answers import wrong_answers
    from snake_dummy._check.cases.suite import suite
    from snake_dummy._check.check import check
    from snake_dummy._check.grading.grade import grade
    from snake_dummy._check.grading.grades import Grades
    from snake_dummy._check.report.report import Report
    from snake_dummy._check.solution.source import Source
    from snake_dummy._draw.replay import Replay
    from snake_dummy._game.games import Games
    from snake_dummy._game.trace import Trace, trace
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(
            __import__(f"{__name__}.{_LAZY[name]}", fromlist=[name]), name
        )
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__} - {"load_ipython_extension"})


del TYPE_CHECKING
