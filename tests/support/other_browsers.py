"""WebKit and Firefox as Debian has them, which Playwright cannot drive.

Each can go to an address, evaluate an expression, and click at a point as a mouse does.
"""

import json
import os
from contextlib import ExitStack, contextmanager
from itertools import count

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from websockets.sync.client import connect

from .programs import Process, free_port, is_listening, need
from .waiting import until

WIDTH, HEIGHT = 500, 800


@contextmanager
def _listening(command, port, folder, **environment):
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder), **environment}
    process = Process(command, folder / "browser.log", env=environment).start()
    try:
        until(lambda: process.check_alive() or is_listening(port), f"{command[0]} to start", 90)
        yield
    finally:
        process.kill()


class WebKit(ExitStack):
    def __init__(self, folder):
        super().__init__()
        port = free_port()
        command = [need("xvfb-run"), "--auto-servernum", need("WebKitWebDriver"), f"--port={port}"]
        with ExitStack() as starting:
            # Mesa's software OpenGL crashes now and then.
            plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            starting.enter_context(_listening(command, port, folder, **plain))
            options = webdriver.WebKitGTKOptions()
            address = f"http://127.0.0.1:{port}"
            direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
            self._driver = webdriver.Remote(address, options=options, client_config=direct)
            self._driver.set_window_size(WIDTH, HEIGHT)
            self.push(starting.pop_all())

    def go(self, address):
        self._driver.get(address)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def click(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


class Firefox(ExitStack):
    """By WebDriver BiDi, since Debian has no geckodriver for Selenium."""

    def __init__(self, folder):
        super().__init__()
        port, self._ids = free_port(), count(1)
        command = [need("firefox-esr", "firefox"), "--headless", "--profile", folder, "about:blank"]
        command += ["--remote-debugging-port", port]
        size = {"MOZ_HEADLESS_WIDTH": str(WIDTH), "MOZ_HEADLESS_HEIGHT": str(HEIGHT)}
        with ExitStack() as starting:
            starting.enter_context(_listening(command, port, folder, **size))
            self._socket = starting.enter_context(
                connect(f"ws://127.0.0.1:{port}/session", proxy=None)
            )
            self._ask("session.new", capabilities={})
            self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
            self.push(starting.pop_all())

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=90))
        assert "result" in answer, answer
        return answer["result"]

    def go(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression):
        as_text = f"JSON.stringify(({expression}) ?? null)"
        target = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=as_text, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._tab, actions=[mouse])
