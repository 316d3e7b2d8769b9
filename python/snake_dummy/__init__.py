"""Simulate the snake puzzle Dummy: at which second does the snake crash?"""

from snake_dummy._native import VERSION as _VERSION
from snake_dummy._native import Case, CaseError, Game, Outcome, simulate

__version__: str = _VERSION

__all__ = ["Case", "CaseError", "Game", "Outcome", "__version__", "simulate"]
