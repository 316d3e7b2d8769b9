"""The environment variables that a process gets."""

import os
from collections.abc import Mapping

from snake_dummy._check.process.sandbox import Confinement

# All that a solution and its compiler inherit. Any other may hold a secret.
INHERITED = ["PATH", "LANG", "LC_ALL", "LC_CTYPE", "LOCPATH", "LD_LIBRARY_PATH"]
INHERITED += ["DEVELOPER_DIR", "SDKROOT"]  # by which macOS finds its compiler
if os.name == "nt":
    INHERITED += ["SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "INCLUDE", "LIB"]
    INHERITED += ["PROGRAMDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"]
OWN_FOLDER = ["HOME", "TMPDIR", *(["USERPROFILE", "TEMP", "TMP"] if os.name == "nt" else [])]

# A notebook sets some of these, and Node then colours the number that it prints.
NOT_FOR_A_COMMAND = {"FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PYTHONINSPECT"}
NOT_FOR_A_COMMAND |= {"PYTHONUNBUFFERED"}  # makes a solution that prints much several times as slow


def for_a_solution(settings: Mapping[str, str], confinement: Confinement | None) -> dict[str, str]:
    """`settings` are its language's. `in_folder` adds those that differ from run to run."""
    variables = {name: os.environ[name] for name in INHERITED if name in os.environ} | {**settings}
    if confinement:  # a compiler would find a tool elsewhere, and then fail to run it
        folders = filter(os.path.isabs, variables.get("PATH", os.defpath).split(os.pathsep))
        variables["PATH"] = os.pathsep.join(filter(confinement.can_read, folders))
    return variables


def in_folder(variables: dict[str, str], folder: str) -> dict[str, str]:
    return variables | dict.fromkeys(OWN_FOLDER, folder)


def for_a_command() -> dict[str, str]:
    """A list of words, or a line for the shell, is the caller's own."""
    return {name: value for name, value in os.environ.items() if name not in NOT_FOR_A_COMMAND}
