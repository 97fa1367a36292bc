"""A deal in each of the engines that Chromium's tests say nothing about."""

import json

import pytest

from tests.support.client import new_name
from tests.support.other_browsers import Firefox, WebKit
from tests.support.portals import Portal
from tests.support.waiting import until

# With this cut the person makes every kind of step, and closes in their fourth turn.
CUT = "49"
WATCH_FOR_ERRORS = """(window.errors = [])
  && ["error", "unhandledrejection", "securitypolicyviolation"]
  .forEach(kind => addEventListener(kind, event => errors.push(`${kind} ${event.message}`)))"""
MEASURE_THE_HAND = """[...document.querySelectorAll(".held-card playing-card")].map(card => {
  const box = card.getBoundingClientRect();
  return {
    shape: box.height / box.width,
    isInSight: box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight,
    isLargeEnough: box.width >= 44,
    hasItsSuit: card.querySelector(".jumbo use").getBBox().width > 0,
    hasOneFace: getComputedStyle(card.querySelector(".classic")).display === "none",
  };
})"""


@pytest.fixture
def portal(tmp_path_factory):
    with Portal(tmp_path_factory.mktemp("portal")) as running:
        yield running
    assert "Traceback" not in running.output


class Person:
    def __init__(self, browser):
        self.browser = browser

    def read(self, selector, what="textContent"):
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)})?.{what}")

    def press(self, selector):
        def resting_place():
            is_still = self.browser.evaluate("!document.getAnimations().length")
            box = is_still and self.read(selector, "getBoundingClientRect().toJSON()")
            return box and box["width"] and box

        box = until(resting_place, selector)
        self.browser.click(round(box["x"] + 12), round(box["y"] + 20))

    def play(self, step):
        verb, *words = step.split()
        before = self.cards_held()
        faces = {"meld": words, "draw": [], "take": []}.get(verb, words[:1])
        for card in (face.split("=")[0] for face in faces):
            self.press(f'.held-card[data-card="{card}"][aria-pressed=false]')
        buttons = {"draw": "#stock", "take": "#pile", "meld": "#lay", "discard": "#discard"}
        self.press(buttons.get(verb) or f'.meld[data-lit][data-number="{words[1]}"]')
        until(lambda: self.cards_held() != before or self.read("#joker", "open"), step)
        if self.read("#joker", "open"):
            self.press(f'#joker button[value="{step}"]')
            until(lambda: self.cards_held() != before, step)

    def cards_held(self):
        return self.browser.evaluate(
            "[...document.querySelectorAll('.held-card')].map(card => card.dataset.card)"
        )

    def whose_move(self):
        if self.read("#board", "dataset.status") == "finished":
            return "nobody's"
        return self.read("#board[data-my-move]", "id") and "mine"


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_a_deal_is_drawn_right_and_played_to_the_end_and_an_outage_has_its_page(
    portal, tmp_path, engine
):
    name = new_name("anna")
    code = portal.stage("started_table", names=[name], bots=1, cut=CUT)
    with engine(tmp_path) as browser:
        browser.go(f"{portal.url}/robots.txt")
        cookie = portal.stage("table_scenes.session_cookie", name=name)
        browser.evaluate(f"document.cookie = {json.dumps(cookie)}")
        browser.go(f"{portal.url}/tables/{code}/")
        browser.evaluate(WATCH_FOR_ERRORS)
        assert not browser.evaluate("document.hidden"), "nothing would move"
        anna, verbs = Person(browser), set()

        def drawn_hand():
            cards = browser.evaluate(MEASURE_THE_HAND)
            return len(cards) == 13 and all(card["hasItsSuit"] for card in cards) and cards

        for card in until(drawn_hand, "thirteen cards with their drawings"):
            assert card.pop("shape") == pytest.approx(1.4, abs=0.03)
            assert all(card.values()), card
        while until(anna.whose_move, "a turn or the end") == "mine":
            move = portal.stage("table_scenes.good_move", code=code)
            for step in move.split("; "):
                anna.play(step)
                verbs.add(step.split()[0])
            if move != "draw" and "discard" not in move:
                anna.press("#lay")
                until(lambda: anna.whose_move() != "mine", "the close")
        assert verbs == {"draw", "take", "meld", "attach", "swap", "discard"}
        assert anna.read("#places .mine td") == "1"
        assert anna.read("#score-lines tbody", "rows.length") == 1
        assert browser.evaluate("errors") == []

        browser.go(f"{portal.url}/rules/")
        until(lambda: browser.evaluate("!!navigator.serviceWorker.controller"), "its worker")
        portal.processes["serve"].kill()
        browser.go(f"{portal.url}/tables/{code}/")
        assert anna.read("h1") == "No connection"
