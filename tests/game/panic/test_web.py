"""The phone's page and the accounts site."""

# ruff: noqa: F811 (fixtures are imported, then named as arguments)

import contextlib
import http.client
import json
import re
import uuid
from urllib.parse import urlencode, urlsplit

import pytest
from selenium.webdriver.common.by import By
from websockets.sync.client import connect

from tests.browser import browser, chromium  # noqa: F401
from tests.game.panic.served import Local, Wire, hello, serve, stack, url  # noqa: F401
from tests.waiting import until

PASSWORD = "a long password"


def button(browser, words):
    found = f'//button[normalize-space()="{words}" or @aria-label="{words}"]'
    return browser.until(lambda: browser.find_elements(By.XPATH, found))[0]


def obey(browser):
    order = browser.until(
        lambda: re.match(r"(PUSH|SWITCH \w+|TURN) (.*)", " ".join(browser.one("#lcd").text.split()))
    )
    button(browser, f"START {order[2]}" if order[2].startswith("Big") else order[2]).click()


def test_a_phone_plays_and_keeps_its_place_through_a_reload(stack, url, browser):
    host = Local(stack, "--join", url, "--as=full")
    browser.resize(360, 640, phone=True)
    browser.get(url)
    browser.shows("Flip ARM")
    button(browser, "ARM Power").click()
    browser.shows("ARMED")
    host.arm("helm")
    host.press("helm")
    browser.one(".big").click()
    for score in range(1, 5):
        obey(browser)
        browser.shows("SUCCESS")
        host.obey("helm")
        browser.until(lambda score=score: browser.one("#score").text == f"Score {score}")
        if score == 2:
            browser.refresh()
    assert browser.execute_script("return document.documentElement.scrollHeight <= innerHeight")
    assert browser.errors() == []


def test_six_phones_get_stations_that_differ_and_start_one_round(stack, url):
    host = Local(stack, "--join", url, "--as=full")
    until(lambda: host.console.network.company)
    phones = [stack.enter_context(connect(f"ws{url[4:]}/", max_queue=None)) for _ in range(6)]
    layouts = [
        next(m for m in map(json.loads, phone) if m["type"] == "station")["layout"] for phone in phones
    ]
    labels = [entry["label"] for layout in layouts for entry in layout["inputs"][2:]]
    assert len(set(labels)) == len(labels) == 42
    for moves, armed in (([[1, 1]], "ARMED"), ([[2, 1], [2, 0]], "PUSH|SWITCH|TURN")):
        for phone, layout in zip(phones, layouts, strict=True):
            data = {"uuid": layout["uuid"], "positions": {"1": 1}, "moves": moves}
            phone.send(json.dumps({"type": "stationData", "data": data}))
        for phone in phones:
            assert next(text for text in phone if re.search(armed, text))
    assert len(host.console.machine.game.round.players) == 6


@pytest.fixture
def site(stack):
    return stack.enter_context(contextlib.closing(serve("--accounts"))).addresses.local


class Visitor:
    def __init__(self, url):
        self.address, self.cookie = urlsplit(url).netloc, ""
        self.ask("GET")

    def ask(self, method, body=None, **headers):
        with contextlib.closing(http.client.HTTPConnection(self.address, timeout=20)) as connection:
            connection.request(method, "/account", body, {"cookie": self.cookie, **headers})
            response = connection.getresponse()
            self.cookie = response.getheader("set-cookie", self.cookie).partition(";")[0]
            self.page = response.read().decode()
        if response.status == 303:
            self.ask("GET")
        return response.status

    def post(self, action, headers=None, **form):
        key = re.search(r'name="key" value="(\w+)"', self.page)[1]
        return self.ask("POST", urlencode({"key": key, "action": action, **form}), **(headers or {}))

    def with_session(self, name, *consoles):
        self.post("signUp", name=name, password=PASSWORD)
        return self.add_session(name, *consoles)

    def add_session(self, title, *consoles):
        self.post("addSession", title=title)
        session = re.findall(r'name="session" value="([\w-]+)"', self.page)[-1]
        for console in consoles:
            assert self.post("addConsole", session=session, console=console) == 303
        return session


def test_an_owner_sets_up_a_session_in_the_browser_and_a_phone_joins_by_its_code(stack, site, browser):
    console = Local(stack, "--join", site, "--as=full")
    until(lambda: any("does not know" in text for text in console.cabinet.notices.texts()))
    browser.get(site)
    browser.one("[name=name]").send_keys("Builder")
    browser.one("[name=password]").send_keys(PASSWORD)
    button(browser, "Make an account").click()
    browser.one("[name=title]").send_keys("<b>Attic</b>\n")
    browser.one("[name=console]").send_keys(f" {console.console.network.identity.uuid.upper()} \n")
    browser.shows("public id")
    company = until(lambda: console.console.network.company)
    assert company.name == browser.one("h2").text == "<b>Attic</b>"
    browser.get(f"{site}/?invite=guess")
    browser.shows("no longer good")
    browser.get(company.join_address)
    browser.shows("Flip ARM")


def test_sessions_are_apart_and_changes_reach_their_consoles(stack, site):
    a, b, c = (str(uuid.uuid4()) for _ in range(3))
    owner = Visitor(site)
    attic = owner.with_session("Attic", a, b)
    cellar = owner.add_session("Cellar", c)
    first, second, third = (Wire(stack, site, hello(u, u[:4], "full")) for u in (a, b, c))
    second_id = second.next("welcome")["id"]
    assert len(third.next("welcome")["roster"]["consoles"]) == 1
    first.emit("stationData", {"uuid": "x", "positions": {}})
    assert second.next("stationData")["uuid"] == "x"
    owner.post("pin", console=b)
    assert second.next("roster")["owner"] == second_id
    owner.post("renameSession", session=attic, title="Loft")
    assert second.next("roster")["session"] == "Loft"
    owner.post("moveConsole", console=b, session=cellar)
    assert "moved" in second.next("refused")["message"]
    assert Wire(stack, site, hello(b)).next("welcome")["roster"]["session"] == "Cellar"
    assert "consoles" in third.next("roster", "stationData")
    assert "does not know" in Wire(stack, site).next()["message"]
    owner.post("makeConsole", session=attic)
    assert len(re.findall("<code>[0-9a-f-]{36}</code>", owner.page)) == 4


def test_an_account_reaches_only_its_own_and_only_from_its_own_page(site, home):
    console = str(uuid.uuid4())
    owner, other = Visitor(site), Visitor(site)
    session, own = owner.with_session("Owner", console), other.with_session("Other")
    before = owner.page
    for action, target in [
        ("renameSession", session),
        ("deleteSession", session),
        ("makeConsole", session),
        ("addConsole", own),
        ("moveConsole", own),
        ("removeConsole", own),
        ("pin", own),
    ]:
        assert other.post(action, session=target, console=console, title="Mine") == 400, action
    assert owner.post("removeConsole", console=console, key="guess") == 403
    assert owner.post("removeConsole", {"sec-fetch-site": "cross-site"}, console=console) == 403
    owner.ask("GET")
    assert owner.page == before
    stored = (home / "panic-accounts.sqlite").read_bytes()
    assert PASSWORD.encode() not in stored and owner.cookie.partition("=")[2].encode() not in stored
    stolen = owner.cookie
    owner.post("signOut")
    owner.cookie = stolen
    owner.ask("GET")
    assert console not in owner.page


def test_guessing_is_cut_short(site):
    Visitor(site).with_session("Owner")
    guesser = Visitor(site)
    assert guesser.post("signUp", name="New", password="short") == 400
    assert guesser.post("signIn", name="OWNER", password=PASSWORD) == 303
    guesser = Visitor(site)
    assert [guesser.post("signIn", name="owner", password=f"guess {n}") for n in range(6)] == [400] * 4 + [
        429
    ] * 2
