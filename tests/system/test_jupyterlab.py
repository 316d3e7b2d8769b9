"""A player in a real JupyterLab, served on the loopback address."""

import json
import os
import re
import socket
import subprocess
import sys
import time

import pytest
from helpers import need_module, need_program

need_module("jupyterlab")
playwright, nbformat = need_module("playwright.sync_api"), need_module("nbformat")
expect = playwright.expect
CONTROL = 2  # among the modifiers of Chromium's protocol
CELLS = ["import snake_dummy as sd; sd.Case(30, [(1, 4)], {9: 'D'}).replay()", "6 * 7; sd.Case(10)"]
CELLS += ["sd.check(lambda n, apples, turns: n, progress=True)"]
CELLS += ["sd.evaluate(sd.generate(77, progress=True), progress=True)"]


@pytest.fixture
def address(tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = list(map(nbformat.v4.new_code_cell, CELLS))
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "a.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = os.urandom(16).hex()
    words = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    words += [f"--port={port}", f"--IdentityProvider.token={token}", "--LabApp.news_url=None"]
    words += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    words += ["--LabApp.extension_manager=readonly"]
    own = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    with subprocess.Popen(words, cwd=tmp_path, env=os.environ | own) as server:
        try:
            while server.poll() is None and not list(tmp_path.glob("RUNTIME/jpserver-*.json")):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/lab/tree/a.ipynb?token={token}"
        finally:
            server.terminate()


def save_from(focused, page, letter="s"):
    """`letter` is what the keyboard has in the place of S."""
    press = {"key": letter, "code": "KeyS", "windowsVirtualKeyCode": ord("S"), "modifiers": CONTROL}
    focused.focus()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "a.ipynb" in response.url
    ):
        keyboard = page.context.new_cdp_session(page)
        for kind in "rawKeyDown", "keyUp":
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, **press})


def test_a_player_fits_the_pane_and_takes_only_its_own_keys(address, tmp_path):
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=need_program("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 650})
        page.goto(address)
        page.get_by_text("| Idle").wait_for(timeout=90_000)
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        player, status = page.locator(".player"), page.locator(".player .status")
        player.locator("figure > svg").click(timeout=60_000)
        pane = page.locator(".jp-WindowedPanel-outer").bounding_box()
        assert pane["height"] * 0.7 < player.bounding_box()["height"] < pane["height"]
        save_from(player, page)  # long before the next, which is dropped while one is under way

        page.keyboard.press("ArrowRight")
        page.keyboard.press("]")
        expect(status).to_contain_text("second 3,")
        page.get_by_role("spinbutton").click()
        page.keyboard.press("Control+z")  # the notebook would undo the cell's code
        page.keyboard.press("Control+a")  # and select every cell
        expect(page.locator(".jp-Cell.jp-mod-selected")).to_have_count(1)
        page.keyboard.type("12\n")  # in the notebook these would make the cell a heading
        expect(status).to_contain_text("second 12,")
        page.keyboard.press("ArrowLeft")
        expect(status).to_contain_text("second 11,")

        field, notebook = page.get_by_role("spinbutton"), page.locator(".jp-Notebook")
        player.locator("figure > svg").click()
        field.click()
        expect(notebook).to_have_class(re.compile("jp-mod-readWrite"))
        for keys in (
            ["Control+Backspace"],
            ["Shift+Home", "Delete"],
            ["Control+Shift+ArrowLeft", "Delete"],
            ["Home", "Shift+End", "Backspace"],
        ):
            page.keyboard.type("25")
            for key in keys:
                page.keyboard.press(key)
            expect(field).to_have_value("")
            expect(page.locator(".jp-Cell")).to_have_count(len(CELLS))
            expect(page.locator(".jp-Cell.jp-mod-selected")).to_have_count(1)
        # In the other order, the notebook gets its own keys back.
        page.locator(".jp-Cell .cm-content").first.click()
        field.click()
        player.locator("figure > svg").click()
        expect(notebook).not_to_have_class(re.compile("jp-mod-readWrite"))
        page.keyboard.press("ArrowDown")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("6 * 7")

        height = player.bounding_box()["height"]
        outer = page.locator(".jp-WindowedPanel-outer")
        outer.evaluate("pane => { pane.style.maxHeight = '300px'; }")  # as splitting it does
        page.wait_for_function(
            "([p, h]) => p.offsetHeight < h - 50", arg=[player.element_handle(), height]
        )
        outer.evaluate("pane => { pane.style.maxHeight = ''; }")

        save_from(field, page, "ㄴ")
        assert json.loads((tmp_path / "a.ipynb").read_bytes())["cells"][0]["outputs"]
        player.evaluate("""player => { player.focus();
            document.addEventListener("keydown", ({key}) => { window.heard = key; }, true); }""")
        page.keyboard.press("Escape")
        assert page.evaluate("heard") == "Escape"
        player.focus()
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("6 * 7")

        page.keyboard.press("Shift+Enter")
        assert page.locator("img[alt^='second 0']").bounding_box()["height"] < pane["height"]
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".snake-report td").first).to_have_css(
            "text-align", "left", timeout=60_000
        )
        expect(page.locator(".snake-report pre").first).to_have_css(
            "background-color", re.compile("136, 136")
        )
        report = page.locator(".jp-Cell", has=page.locator(".snake-report"))
        expect(report.locator(".jp-OutputArea")).not_to_contain_text("/200")
        expect(report.locator("[data-mime-type$=stderr]")).to_have_count(0)

        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-OutputArea-output", has_text="77/77")).to_have_count(2)
        expect(page.locator("[data-mime-type$=stderr]")).to_have_count(0)
