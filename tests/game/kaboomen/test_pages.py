import json
import subprocess
import sys

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.game.kaboomen.classroom import KEY
from tests.waiting import until

STARTERS = ["simple", "standard", "extended", "push"]


def newest(server, name):
    return max(
        (man for man in server.men().values() if man["name"] == name),
        key=lambda m: m["lastAction"],
        default=None,
    )


def test_a_child_joins_plays_and_chats_and_markup_stays_text(shared, browser):
    browser.get(shared.url + "/play")
    browser.one("#login input").send_keys("<b>Kim\n")
    browser.shows("Kim: 0 points, 2 of 2 bombs")
    ActionChains(browser).send_keys(Keys.SPACE).perform()
    browser.shows("1 of 2 bombs")
    browser.one("#say input").send_keys("<img src=x> &lt;\n")
    browser.shows("\u2039img src=x\u203a &lt;")
    pixels = "arguments[0].getContext('2d').getImageData(300, 300, 99, 99).data.buffer"
    colours = f"return new Set(new Uint32Array({pixels})).size"
    assert browser.until(lambda: browser.execute_script(colours, browser.one("canvas")) > 50)
    shared.teach("remove", id=shared.pupil("\u2039b\u203aKim"))
    browser.one("#login button").click()
    browser.shows("Removed by the teacher")
    assert [error for error in browser.errors() if "403" not in error] == []


def test_a_phone_plays_by_touch_and_nothing_is_off_screen(shared, browser):
    browser.resize(360, 640, phone=True)
    browser.get(shared.url + "/play")
    browser.one("#login input").send_keys("Phone\n")
    browser.shows("2 of 2 bombs")
    browser.one("#pad [value=bomb]").click()
    browser.shows("1 of 2 bombs")
    for page in ("play", "help", "me", "teacher"):
        browser.get(f"{shared.url}/{page}")
        assert browser.execute_script("return document.documentElement.scrollWidth") == 360


def test_the_guide_tries_the_api_and_the_requests_page_shows_a_mistake(shared, browser):
    browser.get(shared.url + "/help")
    browser.one("#orders a").click()
    browser.shows("301 Unknown player!")
    browser.one("#join input").send_keys("Guide\n")
    browser.one("#orders a:not([href*=TOKEN])[href$=bomb]").click()
    browser.shows("200 bomb placed")
    browser.one("#push").click()
    browser.shows('"boxes"')
    links = browser.execute_script(
        "return [...document.querySelectorAll('a:not(.try, #push)')].map(a => a.pathname)"
    )
    for path in links:
        assert not shared.get(path, "HEAD").getheader("content-type").startswith("application/json"), path
    browser.get(shared.url + "/me")
    browser.shows("301 Unknown player! Use the number before the comma")


def test_the_teachers_page_needs_the_key_and_then_hides_it(classroom, browser):
    classroom.create("Loud")
    browser.get(classroom.url + "/teacher")
    browser.one("#unlock input").send_keys("guess\n")
    browser.shows("not the teacher's key")
    browser.get("about:blank")
    browser.get(f"{classroom.url}/teacher#{KEY}")
    browser.one("tbody button").click()
    browser.shows("Unmute")
    browser.one("#pause").click()
    browser.shows("Resume")
    assert classroom.room()["paused"]
    assert KEY not in browser.current_url + browser.page_source


def test_the_constants_tell_every_tile_apart(shared, browser):
    browser.get("about:blank")
    script = (
        shared.get("/kaboomen_consts.js").text
        + "return [0, 1, 3, 19, 39, 66, 288].map(c.getClassOfTileSimple)"
    )
    assert [name.split()[-1] for name in browser.execute_script(script)] == [
        "mapFloor", "mapWall", "mapBomb", "goodieMoreBombs", "explosionEndBottom", "mapBox2", "player32",
    ]  # fmt: skip


@pytest.mark.parametrize("starter", STARTERS)
def test_a_saved_javascript_starter_plays(shared, browser, tmp_path, starter):
    page = tmp_path / "mine.html"
    page.write_text(shared.get(f"/starters/{starter}.html").text.replace("Ada", starter), "utf-8")
    browser.get(page.as_uri())
    browser.until(lambda: browser.execute_script("return field.textContent.length > 9 || field.width > 300"))
    until(lambda: newest(shared, starter))
    ActionChains(browser).send_keys(Keys.SPACE).perform()
    assert until(lambda: newest(shared, starter)["bombs"] == 1)
    assert browser.errors() == []


@pytest.mark.parametrize("starter", STARTERS)
def test_a_saved_python_starter_walks(shared, tmp_path, starter):
    program, name = tmp_path / "mine.py", f"py{starter}"
    program.write_text(shared.get(f"/starters/{starter}.py").text.replace('"Ada"', json.dumps(name)), "utf-8")
    with subprocess.Popen([sys.executable, "-u", program], stdout=subprocess.PIPE, text=True) as client:
        try:
            assert client.stdout.readline().startswith("I am at")
            assert until(lambda: newest(shared, name)["action"] == 6)
        finally:
            client.kill()
