"""Simulate the snake puzzle Dummy: at which second does the snake crash?

`simulate` answers one puzzle, `Game` plays one step by step, and `Case` holds one. `read_cases`
reads files, `evaluate` plays many at once, `generate` makes new ones, and `check` tests a solution.
"""

from snake_dummy._files import read_cases
from snake_dummy._native import VERSION as _VERSION
from snake_dummy._native import Case, CaseError, Game, Outcome, generate, simulate

__version__: str = _VERSION

__all__ = [
    "Case",
    "CaseError",
    "Game",
    "Outcome",
    "Replay",
    "Report",
    "Results",
    "__version__",
    "check",
    "evaluate",
    "generate",
    "read_cases",
    "simulate",
]

# These load on first use, so that importing the package and starting the command stay quick.
_LAZY = {
    "evaluate": "_batch.evaluate",
    "Results": "_batch.results",
    "Replay": "_draw.replay",
    "check": "_check.api",
    "Report": "_check.report",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake_dummy._batch.evaluate import evaluate
    from snake_dummy._batch.results import Results
    from snake_dummy._check.api import check
    from snake_dummy._check.report import Report
    from snake_dummy._draw.replay import Replay
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(
            __import__(f"{__name__}.{_LAZY[name]}", fromlist=[name]), name
        )
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
