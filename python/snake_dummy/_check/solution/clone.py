"""A function as it was before its first call, to tell whether it keeps something between calls."""

from copy import deepcopy
from types import CellType, CodeType, FunctionType
from typing import Any

HOLDERS = (list, dict, set, bytearray)


def clone(function: Any) -> Any:
    """A copy with copies of the containers that it and its helpers name. None if that fails."""
    if not isinstance(function, FunctionType):
        return None
    names = dict(function.__globals__)
    copies: dict[int, Any] = {}

    def copied(value: Any) -> Any:
        if id(value) in copies:
            return copies[id(value)]
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            return copied_function(value)
        holds = isinstance(value, HOLDERS) or type(value).__name__ == "deque"
        return deepcopy(value, copies) if holds else value

    def copied_function(original: FunctionType) -> FunctionType:
        old_cells = original.__closure__ or ()
        cells = tuple(copies.setdefault(id(cell), CellType()) for cell in old_cells)
        new = copies[id(original)] = FunctionType(original.__code__, names, None, None, cells)
        for cell, old in zip(cells, old_cells, strict=True):
            cell.cell_contents = copied(old.cell_contents)
        new.__defaults__ = tuple(map(copied, original.__defaults__ or ()))
        new.__kwdefaults__ = {k: copied(v) for k, v in (original.__kwdefaults__ or {}).items()}
        vars(new).update({key: copied(value) for key, value in vars(original).items()})
        for name in names_in(original.__code__) & names.keys():
            names[name] = copied(function.__globals__[name])
        return new

    try:
        return copied(function)
    except Exception:
        return None


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(const) for const in code.co_consts if isinstance(const, CodeType))
    return set(code.co_names).union(*inner)
