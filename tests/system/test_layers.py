"""Imports run one way."""

import ast

import pytest
from helpers import ROOT

PACKAGE = ROOT / "python" / "snake_dummy"
# Each may import only those before it.
LAYERS = [
    *[
        "_native",
        "_cores",
        "_interrupts",
        "_geometry",
        "_mistakes",
        "_samples",
        "_messages",
        "_sheets",
        "_saving",
        "_work",
        "_words",
    ],
    *["_batch", "_draw", "_callbacks", "_check", "_cli"],
]
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]


def imported(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("module", [m for m in MODULES if m.parts[0][1] != "_"], ids=str)
def test_a_module_imports_only_lower_layers_and_never_the_root(module):
    allowed = LAYERS[: LAYERS.index(module.parts[0].removesuffix(".py")) + 1]
    for name in imported(module):
        package, _, inner = name.partition(".")
        assert package != "snake_dummy" or inner.partition(".")[0] in allowed, name
