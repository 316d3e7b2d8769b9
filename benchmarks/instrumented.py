"""A mutant's real game, seen from inside.

A solution has the comments `head: ROW, COL` where its head has just been worked out, and `length:
N` where it has lived through the second. Here they become calls.
"""

import re
import subprocess
import tempfile
import traceback
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import snake_dummy as sd

Cell = tuple[int, int]
Second = tuple[Cell, int | None]  # the head, and the length if it lived
MOST_SECONDS = 12_000


class Game(NamedTuple):
    case: sd.Case
    seconds: list[Second]
    printed: list[str]
    thrown_at: int | None  # the line

    @property
    def answer(self) -> int | None:
        is_a_number = self.printed and re.fullmatch(r"-?\d+", self.printed[-1])
        return int(self.printed[-1]) if is_a_number and not self.thrown_at else None


def real_games(source: sd.Source, cases: list[sd.Case]) -> list[Game]:
    games = (
        _in_java(source.text, cases)
        if source.language == "java"
        else [_in_python(source.text, case) for case in cases]
    )
    return [game._replace(seconds=_from_its_own_start(game)) for game in games]


def _from_its_own_start(game: Game) -> list[Second]:
    """A mutant that starts a cell off, or along the other axis, only counts cells otherwise."""
    seconds = game.seconds
    if seconds and game.answer == len(seconds):  # its game ends there, however the loop was left
        seconds = [*seconds[:-1], (seconds[-1][0], None)]
    for flipped, shift in product([1, -1], [0, 1, -1]):
        moved = [((h[::flipped][0] + shift, h[::flipped][1] + shift), n) for h, n in seconds]
        if moved and moved[0][0] == (1, 2):
            return moved
    return seconds


def _in_python(text: str, case: sd.Case) -> Game:
    seconds: list[Second] = []
    printed: list[Any] = []

    def saw_head(cell: Any) -> None:
        seconds.append((tuple(cell), None))
        if len(seconds) > MOST_SECONDS:
            raise TimeoutError

    def saw_length(length: int) -> None:
        seconds[-1] = seconds[-1][0], length

    code = re.sub(r"# (head|length): (.*)", r"saw_\1((\2))", text)
    names = {"saw_head": saw_head, "saw_length": saw_length, "print": printed.append}
    names["input"] = iter(str(case).splitlines()).__next__
    line = None
    try:
        exec(compile(code.replace("input = sys.stdin.readline", ""), "mutant", "exec"), names)
        if "solution" in names:
            printed.append(names["solution"](case.n, list(case.apples), list(case.turns)))
    except SystemExit:
        pass
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__)
        line = [line for frame, line in frames if frame.f_code.co_filename == "mutant"][-1]
    return Game(case, seconds, list(map(str, printed)), line)


DRIVER = f"""
import java.io.*;
import java.net.*;
import java.nio.file.*;

public class Saw {{
    static int seconds;

    public static void head(int row, int col) {{
        System.out.println("@head " + row + " " + col);
        if (++seconds > {MOST_SECONDS}) throw new Error();
    }}

    public static void length(int cells) {{
        System.out.println("@length " + cells);
    }}

    public static void main(String[] none) throws Exception {{
        for (String text : new String(System.in.readAllBytes()).split(";")) {{
            System.setIn(new ByteArrayInputStream(text.getBytes()));
            URL[] here = {{Path.of(".").toUri().toURL()}};
            Class<?> fresh = new URLClassLoader(here, null).loadClass("Main");
            try {{
                fresh.getMethod("main", String[].class).invoke(null, (Object) none);
            }} catch (java.lang.reflect.InvocationTargetException thrown) {{
                for (StackTraceElement frame : thrown.getCause().getStackTrace()) {{
                    if (!"Main.java".equals(frame.getFileName())) continue;
                    System.out.println("@line " + frame.getLineNumber());
                }}
            }}
            System.out.println("@end");
        }}
    }}
}}
"""


def _in_java(text: str, cases: list[sd.Case]) -> list[Game]:
    """Those before any that never ends."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Main.java").write_text(
            re.sub(r"// (head|length): (.*)", r"Saw.\1(\2);", text)
        )
        Path(folder, "Saw.java").write_text(DRIVER)
        quick = "-XX:TieredStopAtLevel=1"
        subprocess.run(["javac", f"-J{quick}", "Main.java", "Saw.java"], cwd=folder, check=True)
        given = ";".join(f"{case}\n" for case in cases).encode()
        try:
            output = subprocess.check_output(
                ["java", quick, "Saw"], input=given, cwd=folder, timeout=10
            )
        except subprocess.TimeoutExpired as stopped:
            output = stopped.output or b""
    games = []
    for case, lines in zip(cases, output.decode().split("@end\n")[:-1], strict=False):
        found = re.findall(r"@head (\S+) (\S+)\n(?:@length (\d+))?", lines)
        seconds = [((int(row), int(col)), int(n) if n else None) for row, col, n in found]
        thrown = re.search(r"@line (\d+)", lines)
        games.append(
            Game(case, seconds, re.findall(r"(?m)^[^@\n].*", lines), thrown and int(thrown[1]))
        )
    return games
