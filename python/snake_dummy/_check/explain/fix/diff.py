"""An edited source as a unified diff, which `patch` applies to the file as it is stored."""

import difflib
import io

from snake_dummy._check.languages.language import Code

CONTEXT = 3  # lines


def without_emptied_lines(code: Code) -> str:
    """Drops the lines that edits have left empty, while all still have their numbers."""
    pairs = zip(_lines(code.unedited or code.text), _lines(code.text), strict=False)
    return "".join(new for old, new in pairs if new.strip() or not old.strip())


def diff_of(code: Code) -> tuple[str, tuple[int, ...]]:
    """Gives the diff, and the lines that it changes or that it adds others above."""
    old, new = _lines(code.unedited), _lines(code.text)
    stored = _lines(code.stored.text) if code.stored else old
    line_end = "\r\n" if stored and stored[0].endswith("\r\n") else "\n"
    fixed = list(stored)
    lines: list[int] = []
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for tag, start, end, new_start, new_end in reversed(changes):
        if tag != "equal":
            fixed[start:end] = (line.replace("\n", line_end) for line in new[new_start:new_end])
            lines[:0] = range(start + 1, end + 1) or [min(start + 1, len(old))]
    name = f"{code.name}\t" if " " in code.name else code.name  # where `patch` finds its end
    diffs = [_unified(stored, fixed, name, context) for context in range(CONTEXT, -1, -1)]
    # Saved as UTF-8, a line of another encoding would not match its file.
    may_quote_any = not code.stored or code.stored.is_utf8
    return next((diff for diff in diffs if may_quote_any or diff.isascii()), diffs[0]), tuple(lines)


def _unified(old: list[str], new: list[str], name: str, context: int) -> str:
    lines = difflib.unified_diff(old, new, name, name, n=context)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _lines(text: str) -> list[str]:
    return [*io.StringIO(text, newline="")]
