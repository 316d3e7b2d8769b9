"""Imports run one way."""

import ast
import re

from helpers import ROOT

PACKAGE = ROOT / "python" / "snake_dummy"
# Within each folder, a part may import only the parts before it.
LAYERS = {
    "": "_native _support _puzzle _stored _words _batch _game _draw _callbacks _check _cli",
    "_check": "process cases report languages solution judge explain session check grading",
}
CRATE_LAYERS = "work case engine game batch mistakes generate io sandbox python"


def imported(path):
    """Each module or name of this package, as a list of parts."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom | ast.Import):
            assert not getattr(node, "level", 0), path
            for alias in node.names:
                package, *parts = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(
                    "."
                )
                if package == "snake_dummy":
                    yield parts


def test_a_module_imports_only_lower_layers_and_never_the_root():
    upwards = []
    for folder, order in LAYERS.items():
        layers, within = order.split(), folder.split()
        for path in (PACKAGE / folder).rglob("*.py"):
            own = path.relative_to(PACKAGE / folder).with_suffix("").parts[0]
            if own.startswith("__"):
                continue
            allowed = layers[: layers.index(own) + 1]
            for parts in imported(path):
                inner = [*parts[len(within) :], "the root"][0]
                if parts[: len(within)] == within and inner not in allowed:
                    upwards.append(f"{path.relative_to(PACKAGE)} imports {inner}")
    assert upwards == []


def test_a_part_of_the_crate_uses_only_lower_layers():
    """A part is a folder of src. What lib.rs exports belongs to the part that has it."""
    layers = CRATE_LAYERS.split()
    root = (ROOT / "src/lib.rs").read_text(encoding="utf-8")
    owners = {part: part for part in re.findall(r"mod (\w+);", root)}
    assert sorted(owners) == sorted(layers)
    for part, names in re.findall(r"pub use (\w+)::(?:\w+::)*(.*);", root):
        owners |= dict.fromkeys(re.findall(r"\w+", names), part)
    upwards = []
    for place, part in enumerate(layers):
        for path in (ROOT / "src" / part).rglob("*.rs"):
            for names in re.findall(r"crate::(\w+|\{[^}]*)", path.read_text(encoding="utf-8")):
                used = {owners[name] for name in re.findall(r"\w+", names)}
                upwards += [f"{path} uses {up}" for up in used - set(layers[: place + 1])]
    assert upwards == []
