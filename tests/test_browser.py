"""The replay in a real Chromium."""

import re

import pytest
from helpers import need_module, need_program
from oracle import SAMPLES

from snake_dummy import Case, check, generate

playwright = need_module("playwright.sync_api")
expect = playwright.expect
CHROMIUM = need_program("chromium")
SAMPLE = Case(*SAMPLES[2])

# Everything that the player redraws, from a player or from a picture that Python made.
DRAWN = """svg => [...svg.querySelectorAll(".body, .head, text, .wall")].map(
    (part) => part.getAttribute("d") + part.getAttribute("transform")
        + part.getAttribute("visibility") + part.textContent)"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request))
    yield page
    page.close()
    assert problems == []


def second(player):
    return int(re.match(r"second (\d+)", player.locator(".status").text_content())[1])


def press(player, name):
    player.get_by_role("button", name=name).click()


def drawn_cells(page, pairs):
    top, left = (
        int(page.locator(kind).first.text_content())
        - int(page.locator(kind).first.get_attribute("data-at"))
        for kind in (".row", ".col")
    )
    return [(int(y) + top, int(x) + left) for x, y in pairs]


@pytest.mark.parametrize(
    "case",
    [
        SAMPLE,
        Case(1),
        Case(3, [(1, 2)], {1: "L"}),
        *generate(6, seed=1, min_time=30),
        *generate(1, min_time=10_000, apple_count=100),
        *generate(2, n=10**9, min_time=10**10, cause="body", apple_count=12),
    ],
    ids=lambda case: f"n={case.n}",
)
def test_the_snake_drawn_is_the_games(case, page, browser):
    page.set_content(case.replay().to_html())
    still = browser.new_page()
    game, end = case.game(), case.outcome().time
    for time in sorted({0, 1, end // 3, end // 2, max(0, end - 3), end - 1, end}):
        game.advance(time - game.time)
        page.get_by_role("slider").fill(str(time))
        body = re.findall(r"[ML](-?\d+) (-?\d+)", page.locator(".body").get_attribute("d"))
        assert drawn_cells(page, body)[::-1] == game.body
        if case.n <= 100:
            apples = re.findall(r'x="(\d+)" y="(\d+)"', page.locator(".apples").inner_html())
            assert set(drawn_cells(page, apples)) == game.apples
        assert page.locator(".crash").is_visible() == game.over
        still.set_content(game.to_svg())
        assert page.locator("svg").first.evaluate(DRAWN) == still.locator("svg").first.evaluate(
            DRAWN
        )
    still.close()


def test_buttons_and_the_event_line(page):
    page.set_content(SAMPLE.replay().to_html())
    event = page.get_by_role("status")
    for name, time, text in [
        ("Back", 0, "starts at (1, 1)"),
        ("Step", 1, "ate an apple"),
        ("Crash", 13, "crashed into its own body at (1, 8)"),
        ("Step", 13, "crashed"),
        ("Back", 12, "moved to (2, 8)."),
        ("Back", 11, "turned right (D)"),
        ("Start", 0, "starts"),
    ]:
        press(page, name)
        assert second(page) == time
        assert text in event.text_content()


def test_play_pause_and_speed(page):
    page.clock.install()
    page.set_content(Case(100).replay().to_html())
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for speed, time in ("2", 2), ("16", 19):
        page.get_by_role("combobox").select_option(speed)
        press(page, "Play")
        page.clock.run_for(1110)
        press(page, "Pause")
        page.clock.run_for(1000)
        assert second(page) == time
    press(page, "Play")
    page.clock.run_for(6000)
    assert second(page) == 100
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_keys(page):
    page.set_content(SAMPLE.replay().to_html())
    page.keyboard.press("Tab")
    for key, time in ("ArrowRight", 1), ("End", 13), ("ArrowLeft", 12), ("Home", 0):
        page.keyboard.press(key)
        assert second(page) == time
    page.keyboard.press("+")
    expect(page.get_by_role("combobox")).to_have_value("8")
    page.keyboard.press(" ")
    expect(page.get_by_role("status")).to_contain_text("crashed")


def test_several_on_a_page_even_with_their_scripts_moved(page):
    twice = SAMPLE.replay()._repr_html_()
    html = twice + twice + Case(*SAMPLES[0]).replay()._repr_html_()
    scripts = re.findall(r"<script>.*?</script>", html, re.DOTALL)
    page.set_content("".join(scripts) + re.sub(r"<script>.*?</script>", "", html, flags=re.DOTALL))
    expect(page.locator(".player")).to_have_count(3)
    players = page.locator(".player").all()
    press(players[1], "Step")
    press(players[2], "Crash")
    assert list(map(second, players)) == [0, 1, 9]


def test_without_scripts_the_crash_remains(browser, tmp_path):
    SAMPLE.replay().save(tmp_path / "replay.html")
    page = browser.new_page(java_script_enabled=False)
    page.goto((tmp_path / "replay.html").as_uri())
    image = page.get_by_alt_text("second 13, length 6: crashed into its own body")
    assert image.bounding_box()["height"] > 300
    assert page.get_by_role("button").count() == 0


def test_a_report_has_a_replay(page):
    page.set_content(check(lambda n, apples, turns: "<b>9</b>")._repr_html_())
    expect(page.get_by_text("<b>9</b>")).to_be_visible()
    press(page, "Crash")
    assert second(page) == 3
