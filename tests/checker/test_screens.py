"""Pages on phones and large screens, in Chromium and in Firefox."""

import pytest
from helpers import need_module, need_program, right

from snake_dummy import Source, check, generate, grade

SCREENS = [(390, 750), (844, 390), (1366, 650), (1920, 1080)]
MEASURE = """(() => {
    const root = document.querySelector("[id^=snake-]").shadowRoot;
    const boxes = (selector) => [...root.querySelectorAll(selector)].filter((part) => !part.hidden)
        .map((part) => part.getBoundingClientRect().toJSON());
    return {
        boards: boxes("figure > svg"), buttons: boxes("button"), labels: boxes("text"),
        captions: boxes(".status"),
        apples: boxes(".apples use"), status: root.querySelector(".status").textContent,
        width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight,
    };
})()"""
RIGHT_EDGE = """Math.max(...[...document.querySelectorAll("{}")]
    .map((part) => part.getBoundingClientRect().right))"""


class Chromium:
    def __init__(self):
        path = need_program("chromium")
        self._driver = need_module("playwright.sync_api").sync_playwright().start()
        page = self._page = self._driver.chromium.launch(executable_path=path).new_page()
        self.click, self.press, self.close = (
            page.mouse.click,
            page.keyboard.press,
            self._driver.stop,
        )

    def open(self, path, width, height):
        self._page.set_viewport_size({"width": width, "height": height})
        self._page.goto(path.as_uri())

    def measure(self, script=MEASURE):
        return self._page.evaluate(script)


class Firefox:
    """Through Selenium, as Playwright drives only a Firefox of its own."""

    def __init__(self):
        self._selenium = selenium = need_module("selenium.webdriver")
        options = selenium.FirefoxOptions()
        options.binary_location, options.enable_bidi = need_program("firefox-esr"), True
        options.add_argument("-headless")
        self._driver = selenium.Firefox(
            options, selenium.FirefoxService(need_program("geckodriver"))
        )
        self.close = self._driver.quit

    def open(self, path, width, height):
        size, tab = {"width": width, "height": height}, self._driver.current_window_handle
        self._driver.browsing_context.set_viewport(context=tab, viewport=size)
        self._driver.get(path.as_uri())

    def measure(self, script=MEASURE):
        return self._driver.execute_script(f"return {script}")

    def click(self, x, y):
        actions = self._selenium.ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(int(x), int(y)).click()
        actions.perform()

    def press(self, key):
        self._selenium.ActionChains(self._driver).send_keys(
            getattr(self._selenium.Keys, key.upper())
        ).perform()


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def browser(request):
    yield (browser := request.param())
    browser.close()


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    case = generate(1, n=100, apple_count=100, min_time=300, cause="body")[0]
    case.replay().save(folder / "replay.html")
    source = Source(right("py", {"apple[r][c] = False": "pass  # " + "long " * 50}))
    check(source, timeout=30, lang="ko").save(folder / "report.html")
    solutions = {"a-very-long-name-" * 6: source, "b": Source(right())}
    grade(solutions, count=15, timeout=30).save(folder)
    return folder


@pytest.mark.parametrize(("width", "height"), SCREENS)
@pytest.mark.slow
def test_a_replay_fits_the_screen_and_its_buttons_stay_still(browser, pages, width, height):
    browser.open(pages / "replay.html", width, height)
    first = browser.measure()
    assert (first["width"] <= width, first["height"] <= height) == (True, True)
    assert first["boards"][0]["height"] >= 0.75 * min(width, height)
    assert min(min(button["width"], button["height"]) for button in first["buttons"]) >= 44
    assert min(label["height"] for label in first["labels"]) >= 11
    assert all(apple["width"] >= 4 for apple in first["apples"])

    step = first["buttons"][3]
    browser.press("End")
    assert "crashed" in browser.measure()["status"]
    assert browser.measure()["buttons"] == first["buttons"]
    browser.press("Home")
    for _ in range(2):
        browser.click(step["x"] + 9, step["y"] + 9)
    assert browser.measure()["status"].startswith("second 2,")


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_a_report_has_its_games_side_by_side_and_needs_no_sideways_scrolling(
    browser, pages, width, height
):
    browser.open(pages / "report.html", width, height)
    seen = browser.measure()
    left, beside = seen["boards"]
    assert (left["y"], seen["status"][:8]) == (beside["y"], "5초, 길이 3")
    assert (
        0
        <= left["left"]
        < left["right"]
        <= beside["left"]
        < beside["right"]
        <= seen["width"]
        <= width
    )
    assert left["width"] > (450 if width == 1920 else 150)
    assert all(caption["bottom"] <= left["top"] + 1 for caption in seen["captions"])
    assert browser.measure(RIGHT_EDGE.format("th")) <= width


def test_the_verdicts_of_a_class_are_on_a_phones_screen(browser, pages):
    browser.open(pages / "index.html", 390, 750)
    assert 0 < browser.measure(RIGHT_EDGE.format(".verdict, .share, .prose, .subtasks")) <= 390
