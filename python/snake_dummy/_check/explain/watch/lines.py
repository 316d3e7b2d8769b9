"""The line at which a game ends too early, and the lines that an endless one goes round."""

from snake_dummy._check.explain.probe import Probe
from snake_dummy._check.explain.watch.recording import record
from snake_dummy._check.process.verdicts import Attempt
from snake_dummy._check.report.findings import Finding, Spins


def find_the_test_that_ends_it(probe: Probe, failure: Attempt) -> list[Finding]:
    games = record(probe, [failure.case]) if failure.is_too_low else []
    # A copy that behaves otherwise says nothing about the original.
    return [game.ending for game in games if game.ending and game.answer == failure.answer]


def find_the_loop(probe: Probe, failure: Attempt) -> list[Finding]:
    """A recorder stops a run that has taken far more steps than any game needs."""
    games = record(probe, [failure.case]) if failure.run.ending in ("time", "memory") else []
    return [Spins(game.last_lines) for game in games if game.last_lines]
