"""The replay in a real Chromium."""

import pickle
import re

import pytest
from helpers import command, need_module, need_program, right
from oracle import SAMPLES

from snake_dummy import Case, Source, check, generate

playwright = need_module("playwright.sync_api")
expect = playwright.expect
CHROMIUM = need_program("chromium")
SAMPLE = Case(*SAMPLES[2])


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
    return int(re.match(r"second (\d+)", player.locator(".status").first.text_content())[1])


def press(player, name):
    player.get_by_role("button", name=name, exact=True).click()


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
def test_the_snake_drawn_is_the_games(case, page):
    page.set_viewport_size({"width": 1400, "height": 1000})
    page.set_content(case.replay().to_html())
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
        assert page.locator(".status").text_content() == str(game).splitlines()[0]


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
        ("Previous event", 10, "turned right (D)"),
        ("Previous event", 8, "turned right (D)"),
        ("Start", 0, "starts"),
        ("Next event", 1, "ate an apple"),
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


def test_keys_work_without_a_click(page):
    page.set_content(SAMPLE.replay().to_html())
    for key, time in ("ArrowRight", 1), ("End", 13), ("ArrowLeft", 12), ("[", 11), ("Home", 0):
        page.keyboard.press(key)
        assert second(page) == time
    page.keyboard.press("+")
    expect(page.get_by_role("combobox")).to_have_value("2")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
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
    assert page.get_by_text("trust the notebook").is_visible()
    assert page.title() == "Snake on 10 x 10: crashed into its own body at (1, 8), second 13"


def test_a_report_has_a_replay(page):
    page.set_content(check(lambda n, apples, turns: "<b>9</b>")._repr_html_())
    expect(page.get_by_text("'<b>9</b>'", exact=True)).to_be_visible()
    press(page, "Crash")
    assert second(page) == 3


def test_a_field_for_the_second_and_marks_on_the_slider(page):
    page.set_content(SAMPLE.replay().to_html())
    for typed, time in ("7", 7), ("99", 13), ("-3", 0):
        page.get_by_role("spinbutton").fill(typed)
        page.keyboard.press("Enter")
        assert second(page) == time
    assert (page.locator("i.meal").count(), page.locator("i.turn").count()) == (5, 3)


def seconds_shown(page, milliseconds):
    """In one play, on a clock of the test's own."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.locator(".status").evaluate(
        """status => new MutationObserver((changes) => changes.forEach((change) =>
            (window.shown ??= []).push(change.addedNodes[0].data)))
            .observe(status, {childList: true})"""
    )
    press(page, "Play")
    page.clock.run_for(milliseconds)
    return {int(text.split()[1][:-1]) for text in page.evaluate("shown")}


def test_a_short_game_plays_a_second_a_second(page):
    page.clock.install()
    page.set_content(Case(7).replay().to_html())
    assert seconds_shown(page, 3500) == {1, 2, 3}


def test_a_vast_game_plays_from_event_to_event(page):
    case = Case(10**9, [(1, 5000), (77_777, 10**6)], {10**6 - 1: "D", 10**8: "L"})
    page.clock.install()
    page.set_content(case.replay().to_html())
    events = {4999, 10**6 - 1, 10**6 + 77_775, 10**8, case.outcome().time}
    assert events <= seconds_shown(page, 20_000)


def test_a_report_opens_both_games_where_they_part(page):
    report = check(Source(right("py", {"apple[r][c] = False": "pass"})), timeout=30)
    page.set_content(report.to_html())
    lengths = [text.split(":")[0] for text in page.locator(".status").all_text_contents()]
    assert lengths == ["second 5, length 3", "second 5, length 4"]
    expect(page.get_by_role("status")).to_have_text("The games part here.")
    expect(page.locator("i.part")).to_have_count(1)
    press(page, "Crash")
    assert page.locator(".status").all_text_contents() == [
        "second 7, length 3: crashed into the wall at (3, 2)",
        "second 6, length 4: its game ends",
    ]


def test_dark_mode_is_followed(page):
    page.emulate_media(color_scheme="dark")
    page.set_content(SAMPLE.replay().to_html())
    assert (
        page.locator(".wall").evaluate("wall => getComputedStyle(wall).stroke")
        == "rgb(255, 255, 255)"
    )


def test_a_solutions_board_has_only_what_was_seen_or_modelled(page):
    def its(selector):
        return page.locator("figure").nth(1).locator(selector)

    edits = {"body.popleft()": "body.pop()", "    if snake[r][c]:": "    if (r, c) in body:"}
    report = check(Source(right("py", edits)), timeout=30)
    page.set_content(report.to_html())
    expect(its("b")).to_contain_text("as watched")
    assert its(".apples use").count() == 0
    page.get_by_role("slider").fill("3")
    # The tail is stuck on the start cell, and lies apart from the head until the head comes by.
    assert its(".body").get_attribute("d") == "M0 0L0 1"
    page.get_by_role("slider").fill("2")
    assert its(".body").get_attribute("d") == "M0 0h0M1 1h0"

    page.set_content(check(Source(right("c", {"apple[r][c] = 0": ""}), "c"), timeout=30).to_html())
    expect(its("b")).to_contain_text("a model")
    assert (
        page.locator("figure").first.locator(".apples use").count(),
        its(".apples use").count(),
    ) == (0, 2)


def test_keys_work_after_the_field_and_the_speed_list(page):
    page.set_content(SAMPLE.replay().to_html())
    page.get_by_role("spinbutton").click()
    page.keyboard.type("7\n")  # the click has selected the 0
    page.keyboard.press("ArrowRight")
    assert second(page) == 8
    page.get_by_role("combobox").focus()
    page.keyboard.press("Home")
    assert second(page) == 0


def test_a_report_scrolls_by_its_keys_and_shows_the_lines_that_it_points_to(page):
    text = "\n" * 60 + right("py", {"apple[r][c] = False": "[][0]"})
    page.set_content(check(Source(text), timeout=30).to_html())
    box, mark = (page.locator(name).first.bounding_box() for name in (".source pre", "pre mark"))
    assert box["y"] < mark["y"] < box["y"] + box["height"]
    opened_at = second(page)
    page.keyboard.press("Space")
    page.wait_for_function("scrollY > 0")
    assert second(page) == opened_at


@pytest.mark.parametrize(("typed", "time"), [("12.7", 12), ("1.0", 1), ("1e1", 10), ("-3", 0)])
def test_a_typed_number_is_not_taken_for_its_digits(typed, time, page):
    page.set_content(Case(200).replay().to_html())
    page.get_by_role("spinbutton").click()
    page.keyboard.type(f"{typed}\n")
    assert (second(page), page.get_by_role("spinbutton").input_value()) == (time, str(time))


def test_a_typed_second_survives_any_key(page):
    page.set_content(SAMPLE.replay().to_html())
    for key in " ", "]", "Tab":
        page.get_by_role("spinbutton").click()
        page.keyboard.type("5")
        page.keyboard.press(key)
        assert (second(page), page.get_by_role("spinbutton").input_value()) == (5, "5")
        press(page, "Start")


def test_end_reaches_the_end_of_the_longer_game_and_a_board_says_what_it_leaves_out(page):
    edits = {"1 <= r <= n and 1 <= c <= n": "1 <= r <= n and 1 <= c <= n + 2", "n + 2)]": "n + 9)]"}
    edits["[False] * (n + 2)"] = "[False] * (n + 9)"
    report = check(Source(right("py", edits)), timeout=30)
    page.set_content(report.to_html())
    expect(page.get_by_text("Click the board first.")).to_be_visible()
    page.locator("figure > svg").first.click()
    page.keyboard.press("End")
    assert page.get_by_role("spinbutton").input_value() == report.actual != str(report.expected)
    its = page.locator("figure").nth(1)
    expect(its.locator(".left-out")).to_contain_text("apples not seen")
    frame, head = (its.locator(name).first.bounding_box() for name in ("> svg", ".head"))
    assert head["x"] + head["width"] <= frame["x"] + frame["width"] + 1


def test_a_skip_is_said_only_where_it_lands(page):
    page.clock.install()
    page.set_content(Case(10**6).replay().to_html())
    seconds_shown(page, 4500)
    expect(page.get_by_role("status")).to_contain_text("Skipped 999,993")
    page.clock.run_for(1000)
    expect(page.get_by_role("status")).to_have_text("The snake moved to (1, 999999).")


@pytest.mark.parametrize("size", [(1100, 500), (360, 700)])
def test_a_long_caption_stays_clear_of_the_key_help(size, page):
    game = Case(10**9, [], {10**9 - 1: "D", 2 * 10**9 - 2: "D"}).game()
    game.advance(10**9)
    page.clock.install()
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.set_content(game.replay().to_html())
    before = page.locator(".keys").bounding_box()
    seconds_shown(page, 1500)
    event = page.get_by_role("status")
    expect(event).to_contain_text("Skipped")
    assert event.evaluate("line => line.scrollHeight <= line.clientHeight")
    assert page.locator(".keys").bounding_box() == before


def test_a_steered_game_that_is_alive_opens_at_its_own_second(page):
    game = Case(4).game()
    for time in range(100):
        game.step("D" if time else None)
    page.set_content(pickle.loads(pickle.dumps(game.replay())).to_html())
    assert (second(page), page.title()) == (100, "Snake on 4 x 4: alive at second 100")
    expect(page.get_by_role("status")).to_contain_text("nobody steers")
    expect(page.locator("i.part")).to_have_count(1)
    press(page, "Crash")
    expect(page.get_by_role("status")).to_contain_text("Nobody has steered since second 100")


def test_the_page_of_run_brings_the_failing_row_into_view(page, save, tmp_path):
    cases = save("9 0 0\n" * 60 + "8 0 0\n", "many.in")
    command("run", save("print(9)", "nine.py"), cases, "-t", 30, "-o", tmp_path)
    page.set_content((tmp_path / "nine.html").read_text(encoding="utf-8"))
    box, row = (page.locator(f".cases {part}").bounding_box() for part in (".scrolls", ".marked"))
    assert box["y"] <= row["y"] <= box["y"] + box["height"] - row["height"] + 1
