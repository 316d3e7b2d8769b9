"""Every kind of finding that a pickled report can hold. A kind that was released stays for good."""

from typing import Any

from snake_dummy._check import confining, findings, function
from snake_dummy._check.explain import (
    clues,
    input_habits,
    left_cells,
    one_way_tests,
    recursion,
    sanitizer,
    set_aside,
    simplest_games,
    spinning,
)
from snake_dummy._check.explain.watch.follow import LinesRun
from snake_dummy._check.languages import c_cpp, jvm, python

STORED: list[type[findings.Finding]] = [
    clues.Clue,
    clues.WithoutApples,
    clues.CountedOver,
    input_habits.SplitsOnCrlf,
    left_cells.EndsOnLeftCells,
    one_way_tests.OneWayTest,
    recursion.TooDeep,
    sanitizer.Undefined,
    set_aside.PassesSome,
    set_aside.CutOff,
    set_aside.NotTried,
    simplest_games.SimplestGames,
    spinning.Spins,
    LinesRun,
    findings.Listing,
    findings.NotRun,
    findings.NotCompiled,
    findings.Failure,
    findings.Habit,
    findings.SameAnswer,
    findings.Mistake,
    findings.PassesAll,
    findings.Behind,
    findings.LogicPassed,
    findings.Varies,
    findings.KeepsState,
    findings.OneFile,
    findings.CalledAsFunction,
    findings.ReadsNoInput,
    findings.NeverCalled,
    findings.Parting,
    findings.Seen,
    findings.ItsGame,
    confining.NotConfined,
    confining.Denied,
    function.WrongArguments,
    c_cpp.CompilerWarning,
    c_cpp.PrecompiledHeader,
    c_cpp.MicrosoftFunction,
    c_cpp.CppInC,
    c_cpp.LibraryName,
    jvm.ClassName,
    python.ImportsThePackage,
]
BY_KIND = {finding.kind: finding for finding in STORED}


def restored(kind: str, values: dict[str, Any]) -> findings.Finding:
    if kind == "mistake" and "compared" not in values:
        # Before 0.4.0, all that have a name were stored as this kind.
        kind = "same_answer" if "answer" in values else "habit"
    return BY_KIND[kind](**values)
