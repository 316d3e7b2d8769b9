"""Copies of a function: one that has kept nothing from earlier calls, and one with edited code."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from enum import Enum
from types import CellType, CodeType, FunctionType
from typing import Any

HOLDERS = (list, dict, set, bytearray)

Recompiled = Callable[[CodeType], CodeType]


def clone(function: Any, recompiled: Recompiled | None = None) -> Any:
    """A copy with copies of the containers that it and its helpers name. None if that fails."""
    if not isinstance(function, FunctionType):
        return None
    names = dict(function.__globals__)
    copies: dict[int, Any] = {}

    def is_a_helper(value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is function.__globals__

    def copied(value: Any) -> Any:
        if id(value) in copies:
            return copies[id(value)]
        if is_a_helper(value):
            return copied_function(value)
        if recompiled and isinstance(value, type) and not issubclass(value, Enum):
            return copied_class(value)
        holds = isinstance(value, HOLDERS) or type(value).__name__ == "deque"
        return deepcopy(value, copies) if holds else value

    def copied_class(original: type) -> type:
        """A subclass, with copies of its methods."""
        if not (methods := {k: v for k, v in vars(original).items() if is_a_helper(v)}):
            return original
        new = copies[id(original)] = type(original.__name__, (original,), {})
        for name, method in methods.items():
            setattr(new, name, copied(method))
        return new

    def copied_function(original: FunctionType) -> FunctionType:
        code = recompiled(original.__code__) if recompiled else original.__code__
        by_name = dict(zip(original.__code__.co_freevars, original.__closure__ or (), strict=True))
        old_cells = [by_name[name] for name in code.co_freevars]
        cells = tuple(copies.setdefault(id(cell), CellType()) for cell in old_cells)
        new = copies[id(original)] = FunctionType(code, names, None, None, cells)
        for name, cell, old in zip(code.co_freevars, cells, old_cells, strict=True):
            # `super()` must still start above the original class.
            cell.cell_contents = (
                old.cell_contents if name == "__class__" else copied(old.cell_contents)
            )
        new.__defaults__ = tuple(map(copied, original.__defaults__ or ()))
        new.__kwdefaults__ = {k: copied(v) for k, v in (original.__kwdefaults__ or {}).items()}
        vars(new).update({key: copied(value) for key, value in vars(original).items()})
        for name in names_in(code) & function.__globals__.keys():
            names[name] = copied(function.__globals__[name])
        return new

    try:
        return copied(function)
    except Exception:
        return None


def recompiling(filename: str, old: str, new: str) -> Recompiled:
    """For each function of the file's `old` text, its code in the `new`. Nothing is executed."""
    versions: list[dict[str, list[CodeType]]] = [defaultdict(list), defaultdict(list)]
    for by_name, text in zip(versions, (old, new), strict=True):
        for code in _codes_in(compile(text, filename, "exec", dont_inherit=True)):
            by_name[code.co_qualname].append(code)

    def recompiled(code: CodeType) -> CodeType:
        pairs = zip(*(by_name[code.co_qualname] for by_name in versions), strict=False)
        place = code.co_filename, code.co_firstlineno
        return next((b for a, b in pairs if (a.co_filename, a.co_firstlineno) == place), code)

    return recompiled


def names_in(code: CodeType) -> set[str]:
    return {name for each in _codes_in(code) for name in each.co_names}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)
