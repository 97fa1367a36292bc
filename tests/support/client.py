"""A player without a browser: forms over HTTP, and the table over a real socket."""

import itertools
import json

import httpx
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from .frames import good_move, is_my_turn

PASSWORD = "tris di donne"
_names = itertools.count(1)
_move_ids = itertools.count(1)


def new_name(stem):
    return f"{stem}{next(_names)}"


class Client:
    def __init__(self, url, tls=None):
        self.url, self.tls = url, tls
        # Loading the system's certificates, for plain HTTP, would take longer than most tests.
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=30, verify=tls or False)
        self.http.headers["Origin"] = url

    @classmethod
    def signed_up(cls, url, stem="player", tls=None):
        client = cls(url, tls)
        client.name = name = new_name(stem)
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        done = client.post(
            "/accounts/signup/", username=name, email=f"{name}@example.com", **passwords
        )
        assert done.status_code == 302, done.text
        return client

    @classmethod
    def with_session(cls, url, key):
        client = cls(url)
        client.http.cookies["sessionid"] = key
        return client

    def get(self, path):
        return self.http.get(path)

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/accounts/login/")
        return self.http.post(path, data=fields, headers={"X-CSRFToken": self.cookie("csrftoken")})

    def cookie(self, name):
        return self.http.cookies[name]

    def open_table(self, **fields):
        made = self.post("/tables/new/", **{"seats": 2, "mode": "deals", "target": 1} | fields)
        assert made.status_code == 302, made.text
        return made.headers["location"].split("/")[2]

    def connect(self, path, *, url=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = (url or self.url).replace("http", "ws", 1) + path
        headers = {"Cookie": cookies} | {k.replace("_", "-"): v for k, v in headers.items()}
        return connect(
            address, additional_headers=headers, proxy=None, max_queue=None, ssl=self.tls
        )

    def can_open(self, path):
        try:
            with self.connect(path) as opened:
                return bool(opened.recv(10))
        except (InvalidStatus, ConnectionClosed):
            return False

    def at(self, code, **options):
        return TableSocket(self.connect(f"/ws/tables/{code}/", **options))


class TableSocket:
    def __init__(self, socket):
        self.socket, self.frames, self.state = socket.__enter__(), [], None
        self.next("state")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self, *kinds, timeout=30):
        while True:
            frame = json.loads(self.socket.recv(timeout))
            self.frames.append(frame)
            if frame["type"] == "state" and frame["seq"] >= (self.state or frame)["seq"]:
                self.state = frame
            if frame["type"] in kinds:
                return frame

    def until(self, condition):
        while not condition(self.state):
            self.next("state")
        return self.state

    def ask(self, kind, **fields):
        """The answer to a frame. One that was sent too fast is sent again."""
        while True:
            self.send(kind, **fields)
            answer = self.next("ack", "error", "preview", "pong", "said", "hint")
            if answer.get("code") != "rate_limited" or kind == "chat":
                return answer

    def move(self, text=None):
        text = text or good_move(self.state)
        ack = self.ask("move", id=f"m{next(_move_ids)}", seq=self.state["seq"], move=text)
        assert ack["type"] == "ack", (text, ack)
        self.until(lambda state: state["seq"] >= ack["seq"])
        return ack


def resign(url, name, code):
    """Through the server, whose pages hear of it at once."""
    client = Client(url)
    client.post("/accounts/login/", login=name, password=PASSWORD)
    with client.at(code) as seat:
        seat.send("resign")
        seat.until(lambda state: state["status"] == "finished")


def start(*sockets):
    for number, socket in enumerate(sockets):
        socket.send("ready", cut=f"cut {number}")
    for socket in sockets:
        socket.until(lambda state: state["status"] != "waiting")


def play(*sockets, moves=10_000):
    """Play these seats until the match ends or they have made so many moves."""
    for _ in range(moves):
        while not (mover := _to_move(sockets)):
            if sockets[0].state["status"] == "finished":
                return
            sockets[0].next("state")
        mover.move()
    _to_move(sockets)


def _to_move(sockets):
    while len({socket.state["seq"] for socket in sockets}) > 1:
        min(sockets, key=lambda socket: socket.state["seq"]).next("state")
    return next((socket for socket in sockets if is_my_turn(socket.state)), None)
