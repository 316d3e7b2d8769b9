"""The `snake-dummy` command. Start-up is mostly imports, so each part loads only when it runs."""

import io
import os
import sys

from snake_dummy._cli.console import BAD_INPUT, INTERRUPTED, complain, drop_output, is_closed_pipe


def main() -> int:
    _prepare_streams()
    try:
        status = _run(list(map(_as_given, sys.argv[1:])))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, ValueError, MemoryError) as error:
        if is_closed_pipe(error):
            drop_output()
            return 0
        complain(error)
        return BAD_INPUT
    return status


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until the end
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # ASCII means that no locale is set, and then the terminal most likely speaks UTF-8.
            encoding = "utf-8" if stream.encoding == "ascii" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _as_given(argument: str) -> str:
    """Makes a UTF-8 file name usable in a locale such as EUC-KR.

    There the C library decodes the bytes 0x80 to 0x9f as characters that Python cannot encode back.
    """
    try:
        os.fsencode(argument)
    except UnicodeEncodeError:
        return argument.translate({byte: 0xDC00 + byte for byte in range(0x80, 0xA0)})
    return argument


def _run(arguments: list[str]) -> int:
    if not arguments and not sys.stdin.isatty():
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
