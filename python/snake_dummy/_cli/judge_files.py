"""A case and its answer as the pair of files that judges' tools read."""

from pathlib import Path

from snake_dummy import Case


def write_case(folder: Path, name: str, case: Case) -> None:
    """Writes NAME.in and NAME.out. It fails rather than overwrite."""
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, content in (".in", case), (".out", case.outcome().time):
        with open(folder / (name + suffix), "x", encoding="ascii", newline="\n") as file:
            print(content, file=file)
