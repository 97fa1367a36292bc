"""A person in a real browser, who plays by tapping, by dragging or from the keyboard."""

import json
import re
import time

from playwright.sync_api import expect

from .client import PASSWORD, new_name
from .frames import good_move, is_my_turn

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

# A page uses a cut that it finds stored, so with the tests' fixed seed the deal is fixed too.
_FIXED_CUT = """
const code = location.pathname.match(/^\\/tables\\/(\\w{12})\\/$/)?.[1];
if (code) localStorage[`scala40.cut.${code}`] ??= JSON.stringify({cut: %s});
"""

# A test reaches an address sooner than anyone can type it, and its first tap there is no second
# tap. A page that a tap has led to has a referrer, and keeps its guard.
_TYPING_TAKES_TIME = """
try {
  if (!document.referrer) sessionStorage.removeItem("scala40.last-tap");
} catch {}
"""


class Visitor:
    def __init__(self, browser, url, device, *, cut="cut", **options):
        # Playwright cannot hold back or reroute a request that goes through a service worker.
        usual = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
        options = {**usual, **device, **options}
        self.context = browser.new_context(base_url=url, **options)
        self.context.add_init_script(_TYPING_TAKES_TIME)
        if cut:
            self.context.add_init_script(_FIXED_CUT % json.dumps(cut))
        self.has_touch = options.get("has_touch", False)
        self.page = self.context.new_page()
        self.errors, self.frames, self.state = [], [], None
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.hear))

    def hear(self, text):
        if text.startswith("{"):
            self.frames.append(frame := json.loads(text))
            if frame["type"] == "state":
                self.state = frame

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def go(self, path):
        return self.page.goto(path)

    def press(self, target):
        target = self(target) if isinstance(target, str) else target
        # Fanned cards overlap, and their left edge is what shows.
        spot = {"x": 12, "y": 20}
        (target.tap if self.has_touch else target.click)(position=spot)

    def press_once(self, selector):
        """Returns a second tap on that spot, for whatever the test says has come to be there."""
        box = self(selector).bounding_box()
        tap = {"detail": 1, "clientX": round(box["x"]) + 12, "clientY": round(box["y"]) + 20}
        self(selector).dispatch_event("click", tap)
        return lambda other: self(other).dispatch_event("click", tap)

    def insist(self, selector):
        """Press a button that is not on offer."""
        self(selector).click(force=True)

    def choose(self, name):
        """Press the button or link with this name."""
        either = self.page.get_by_role("button", name=name, exact=True)
        either.or_(self.page.get_by_role("link", name=name, exact=True)).first.click()

    def fill_in_sign_up(self, stem):
        self.name = new_name(stem)
        fields = {"username": self.name, "email": f"{self.name}@example.com"}
        for field, value in (fields | {"password1": PASSWORD, "password2": PASSWORD}).items():
            self(f"[name={field}]").fill(value)
        # Not by a tap: the test's next one would come at once, and could be taken for a second.
        self("[name=password2]").press("Enter")
        expect(self("#chips, #board")).to_be_visible()

    def sign_up(self, stem):
        self.name = new_name(stem)
        fields = {"username": self.name, "email": f"{self.name}@example.com"}
        self._post("/accounts/signup/", password1=PASSWORD, password2=PASSWORD, **fields)
        return self._at_home()

    def sign_in(self, name):
        return self.known_as(name)._at_home()

    def known_as(self, name):
        """Signed in, with no page open yet."""
        self.name = name
        self._post("/accounts/login/", login=name, password=PASSWORD)
        return self

    def _post(self, path, **fields):
        """With the browser's cookies but no page: drawing pages is most of these tests' time."""
        form = self.context.request.get(path).text()
        fields["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', form)[1]
        assert self.context.request.post(path, form=fields, max_redirects=0).status == 302

    def _at_home(self):
        self.go("/")
        expect(self("#chips")).to_be_visible()
        return self

    def until(self, condition, timeout=30):
        """Wait for a state frame. Playwright delivers frames only while it is being called."""
        deadline = time.monotonic() + timeout
        while not (self.state and condition(self.state)):
            assert time.monotonic() < deadline, f"still at {self.state}"
            self.page.wait_for_timeout(25)
        return self.state

    def sit_at(self, code):
        self.state = None
        self.go(f"/tables/{code}/")
        self.until(lambda state: True)
        expect(self("#board")).not_to_have_attribute("data-status", "loading")
        return self

    @property
    def hand(self):
        return self(".held-card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    @property
    def melds(self):
        return self(".meld").evaluate_all("melds => melds.map(meld => meld.dataset.cards)")

    def card(self, card, *, selected=False):
        return self(f'.held-card[data-card="{card}"][aria-pressed={json.dumps(selected)}]').first

    def meld(self, number):
        return self(f'.meld[data-number="{number}"]')

    def select(self, *cards):
        for card in cards:
            self.press(self.card(card))

    def drag(self, source, target, *, at=(0.5, 0.5)):
        source.hover(position={"x": 12, "y": 20})
        start, end = source.bounding_box(), target.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(start["x"] + 12, start["y"] - 10)
        self.page.mouse.move(end["x"] + end["width"] * at[0], end["y"] + end["height"] * at[1])
        self.page.mouse.up()

    def play_turn(self, way, move=None):
        """Make one move, the computer's choice unless one is given, and wait until it is stored."""
        seq, move = self.state["seq"], move or good_move(self.state)
        for step in move.split("; "):
            self.play_step(way, step)
        if "discard" not in move and move != "draw":
            expect(self("#lay")).to_have_text("Close")
            way(self).close()
        self.until(lambda state: state["seq"] > seq)
        return move

    def play_step(self, way, step):
        verb, *words = step.split()
        faces = words if verb == "meld" else words[:1]
        cards = [face.split("=")[0] for face in faces]
        arguments = {"meld": [cards], "draw": [], "take": []}.get(verb, [*cards, *words[1:]])
        before = sorted(self.hand)
        getattr(way(self), verb)(*arguments)
        if verb in ("draw", "discard"):
            return
        self.until(lambda _: sorted(self.hand) != before or self("#joker").is_visible())
        if self("#joker").is_visible():
            way(self).declare(self(f'#joker button[value="{step}"]'))
            self.until(lambda _: sorted(self.hand) != before)

    def play_to_the_end(self, way):
        """Against the computer. Returns the moves made."""
        moves = []
        while self.until(lambda s: is_my_turn(s) or s["status"] == "finished")["turn"] is not None:
            moves.append(self.play_turn(way))
        return moves


class Tapping:
    def __init__(self, visitor):
        self.me = visitor

    def draw(self):
        self.me.press("#stock")

    def take(self):
        self.me.press("#pile")

    def meld(self, cards):
        self.me.select(*cards)
        self.me.press("#lay")

    def attach(self, card, number):
        self.me.select(card)
        expect(self.me.meld(number)).to_have_attribute("data-lit", "")
        self.me.press(self.me.meld(number))

    def swap(self, card, number):
        self.attach(card, number)

    def discard(self, card):
        self.me.select(card)
        self.me.press("#discard")

    def close(self):
        self.me.press("#lay")

    def declare(self, option):
        self.me.press(option)


class Dragging(Tapping):
    def draw(self):
        self.me.drag(self.me("#stock"), self.me("#hand"))

    def take(self):
        self.me.drag(self.me("#pile"), self.me("#hand"))

    def meld(self, cards):
        self.me.select(*cards[1:])
        self.me.drag(self.me.card(cards[0]), self.me("#melds"), at=(0.02, 0.05))

    def attach(self, card, number):
        self.me.drag(self.me.card(card), self.me.meld(number))

    def discard(self, card):
        self.me.drag(self.me.card(card), self.me("#pile"))


class Typing(Tapping):
    def keys(self, *keys):
        for key in keys:
            self.me.page.keyboard.press(key)

    def reach(self, target, key):
        for _ in range(20):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.keys(key)
        raise AssertionError(f"{key} never reaches {target}")

    def select(self, card):
        self.keys("h", "Home")
        self.reach(self.me.card(card), "ArrowRight")
        self.keys("Space")

    def draw(self):
        self.keys("d")

    def take(self):
        self.keys("t")

    def meld(self, cards):
        for card in cards:
            self.select(card)
        self.keys("l")

    def attach(self, card, number):
        self.select(card)
        expect(self.me.meld(number)).to_have_attribute("data-lit", "")
        self.reach(self.me.meld(number), "a")
        self.keys("Enter")

    def discard(self, card):
        self.select(card)
        self.keys("x", "Enter")

    def close(self):
        self.keys("l")

    def declare(self, option):
        self.reach(option, "Tab")
        self.keys("Enter")
