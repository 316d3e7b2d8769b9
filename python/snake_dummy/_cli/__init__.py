"""The `snake-dummy` command. Start-up is mostly imports, so each part loads only when it runs."""

import io
import os
import sys

from snake_dummy._cli.console import BAD_INPUT, INTERRUPTED, complain


def main() -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # ASCII means that no locale is set, and then the terminal most likely speaks UTF-8.
            encoding = "utf-8" if stream.encoding == "ascii" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return 0
    except (OSError, ValueError, MemoryError) as error:
        try:
            complain(error)
        except OSError:  # it is the output that fails, as on a full disk
            _drop_output()
            complain(error)
        return BAD_INPUT
    return status


def _drop_output() -> None:
    """Otherwise Python tries the write again as it exits, and reports that too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(arguments: list[str]) -> int:
    if not arguments and sys.stdin and not sys.stdin.isatty():
        arguments = ["solve"]
    if arguments[:1] == ["solve"] and not any(word.startswith("-") for word in arguments):
        # With no options to parse, argparse would only double the start-up time.
        from snake_dummy._cli.solve import run

        return run(arguments[1:])

    from snake_dummy._cli.parser import parse

    options = vars(parse(arguments))
    command = __import__(f"snake_dummy._cli.{options.pop('command')}", fromlist=["run"])
    status: int = command.run(**options)
    return status
