"""A case and its answer as the pair of files that judges' tools read."""

from snake_dummy._native import Case


def judge_files(name: str, case: Case) -> dict[str, str]:
    return {f"{name}.in": f"{case}\n", f"{name}.out": f"{case.outcome().time}\n"}
