"""Boards and replays as text. test_browser.py looks at what a browser makes of them."""

import base64
import re
from xml.etree import ElementTree

import pytest
from helpers import COMMAND, command, on_terminal, posix_only
from oracle import SAMPLES

from snake_dummy import Case, Game, Replay, Source, generate, grade

SAMPLE = Case(*SAMPLES[2])


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def embedded_svg(html):
    return base64.b64decode(
        re.search(r'<img src="data:image/svg\+xml;base64,(.*?)"', html)[1]
    ).decode()


def test_a_board_is_labelled():
    game = Game(*SAMPLES[0])
    assert texts(game.to_svg())[:2] == ["second 0, length 1: heading right", "6 x 6 board"]
    assert texts(game.to_svg())[2:] == list("123456") * 2
    game.run()
    assert texts(game.to_svg())[0] == "second 9, length 2: crashed into the wall at (7, 4)"


def test_a_large_board_shows_a_window():
    game = Game(10**9)
    game.advance(499_999_999)
    assert "rows 1-31, columns 499999985-500000015 of 1000000000" in texts(game.to_svg())


def test_a_notebook_gets_an_image_of_the_board():
    assert embedded_svg(SAMPLE._repr_html_()) == SAMPLE.game().to_svg()
    assert SAMPLE.game()._repr_html_() == SAMPLE._repr_html_()


def test_sizes():
    for case in generate(20, n=100, apple_count=100, min_time=10_000):
        game = case.game()
        assert len(game._repr_html_()) < 60_000
        game.run()
        assert len(game._repr_html_()) < 60_000
        assert len(case.replay().to_html()) < 100_000
    assert len(Case(2, [], dict.fromkeys(range(1, 10_000), "D")).replay().to_html()) < 100_000
    assert len(Case(10**9).replay().to_html()) < 30_000


def test_a_replay_is_of_the_whole_game_and_leaves_it_as_it_is():
    game = Game(6)
    game.step()
    game.step("D")
    replay = game.replay()
    assert isinstance(replay, Replay)
    assert (game.time, game.over) == (2, False)
    assert embedded_svg(replay.to_html()) == game.to_svg()  # where the steering stopped
    game.run()
    assert embedded_svg(game.replay().to_html()) == game.to_svg()


def test_a_replay_past_the_limit_is_refused():
    turns = dict.fromkeys(range(1, 50_002), "D")
    with pytest.raises(ValueError, match="at most 50,000 turns"):
        Case(2, [], turns).replay()
    assert "second 2" in repr(Case(3, [], turns | {1: "L"}).replay())  # unused turns do not count


def test_show_prints_the_board_and_what_happened():
    game = SAMPLE.game()
    game.advance(1)
    shown = command("show", "-", "--at", 1, stdin=str(SAMPLE)).stdout
    assert shown.startswith(f"{game}\nThe snake moved to (1, 2), ate an apple.")
    assert "turned right (D)" in command("show", "-", "--at", 8, stdin=str(SAMPLE)).stdout
    game.run()
    assert command("show", "-", stdin=str(SAMPLE)).stdout.startswith(str(game))


def test_show_saves_files(tmp_path):
    def show(*options, cases=1):
        return command("show", "-", *options, stdin=f"{SAMPLE}\n" * cases, cwd=tmp_path).returncode

    assert show("-o", "a.svg", "--at", 0) == show("-o", "a.html") == 0
    assert (tmp_path / "a.svg").read_text() == SAMPLE.game().to_svg()
    assert (tmp_path / "a.html").read_text() == SAMPLE.replay().to_html()
    assert show("-o", "b.png") == show("-o", "b.svg", cases=2) == show("--at", -1) == 2
    assert len(list(tmp_path.iterdir())) == 2


@posix_only
def test_colour_only_on_a_terminal_and_not_under_no_color(tmp_path):
    (tmp_path / "case.in").write_text(str(SAMPLE))
    assert "\x1b[" in on_terminal([*COMMAND, "show", tmp_path])
    assert "\x1b[" not in on_terminal([*COMMAND, "show", tmp_path], NO_COLOR="1")
    assert "\x1b[" not in command("show", tmp_path).stdout


@pytest.mark.parametrize("n", [100, 1000, 10**9])
def test_the_heads_column_is_always_labelled(n):
    for seconds in 0, 11, n - 2, n - 1:
        game = Game(n)
        game.advance(seconds)
        _, labels, _, row, *_ = str(game).splitlines()
        assert str(game.head[1]) in labels.split()
        assert seconds < 12 or labels[: row.index("@") + 1].endswith(str(game.head[1]))


def test_a_reports_page_stays_small():
    case = generate(1, n=100, apple_count=100, turn_count=100, min_time=10_000)[0]
    text = "print('뱀' * 10**5)\n" + "# a long line of <comment> that goes on and on\n" * 5000
    report = grade([Source(text)], cases=[case], explain=False, timeout=30, lang="ko")[0]
    assert len(report.to_html().encode()) < 150_000
