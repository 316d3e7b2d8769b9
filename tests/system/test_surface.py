"""The public surface. A change to it shows in surface.txt, which running this file renews."""

import argparse
import inspect
import shutil
import subprocess
import sys

from helpers import ROOT, need_module

import snake_dummy
from snake_dummy._cli import parser

LISTED = ROOT / "tests" / "surface.txt"
PROTOCOLS = ["__iter__", "__len__", "__getitem__", "__bool__", "__arrow_c_stream__", "_repr_html_"]
# Made by the package, so their constructors are not part of the surface.
NOT_CONSTRUCTED = {"CaseError", "Diagnosis", "Grades", "Replay", "Report", "Results", "Trace"}


def public_members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("snake_dummy")]
    own = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in own if not name.startswith("_") or name in PROTOCOLS)


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def surface():
    for name in sorted(snake_dummy.__all__):
        value = getattr(snake_dummy, name)
        yield name + (signature(value) if callable(value) and name not in NOT_CONSTRUCTED else "")
        for member in public_members(value) if isinstance(value, type) else []:
            method = getattr(value, member, None)
            plain = callable(method) and not member.startswith("_")
            yield f"{name}.{member}{signature(method) if plain else ''}"
    yield from (f'wrong_answers()["{key}"]' for key in snake_dummy.wrong_answers([]))
    for command in "solve", "show", "trace", "generate", "check", "run", "grade":
        options = argparse.ArgumentParser(add_help=False)
        getattr(parser, f"_{command}")(options)
        for action in options._actions:
            yield f"snake-dummy {command} {' '.join(action.option_strings) or action.metavar}"


def test_every_name_signature_and_flag_is_listed():
    remedy = "renew surface.txt by running this file, and give any break a row in CHANGELOG.md"
    assert list(surface()) == LISTED.read_text().splitlines(), remedy


def test_nothing_else_is_exported():
    public = {name for name in dir(snake_dummy) if not name.startswith("_")}
    assert public | {"__version__"} == set(snake_dummy.__all__)


def test_every_name_has_help_and_belongs_to_the_package():
    for name in set(snake_dummy.__all__) - {"__version__"}:
        value = getattr(snake_dummy, name)
        assert value.__doc__
        if isinstance(value, type):
            assert value.__module__ == "snake_dummy"
            for member in public_members(value):
                if any(member in inspect.get_annotations(base) for base in value.__mro__):
                    assert f"`{member}`" in value.__doc__
                elif not member.startswith("_"):
                    assert getattr(value, member).__doc__


def test_help_shows_short_signatures():
    """Annotations stay as they were written, or NumPy's aliases would fill the screen."""
    functions = [getattr(snake_dummy, name) for name in snake_dummy.__all__]
    classes = [value for value in functions if isinstance(value, type)]
    functions += [getattr(cls, name, None) for cls in classes for name in public_members(cls)]
    for function in filter(inspect.isfunction, functions):
        for parameter in inspect.signature(function).parameters.values():
            assert len(str(parameter)) < 80, function


def test_the_stub_matches_the_module(tmp_path):
    settings = ["--mypy-config-file", tmp_path / "mypy.ini"]
    settings[1].write_text("[mypy]\nignore_missing_imports = True\nfollow_imports = silent\n")
    words = [sys.executable, "-m", "mypy.stubtest", "snake_dummy._native", *settings]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_a_users_typed_script_checks(tmp_path):
    need_module("pandas-stubs")
    script = shutil.copy(ROOT / "tests" / "typed_script.py", tmp_path)
    words = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", script]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in surface()))
