import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser

from games.consumers.exercise import ExerciseConsumer, Verdict
from games.scala40.deal import Deal
from games.scala40.notation import write_cards
from games.scala40.shuffle import Chance
from games.table.exercise import table_at
from games.table.state import Person

DEAL = Deal.start(Chance.of("exercise"), number=1, dealer=0, seats=range(3))


class DrawingIsRight(ExerciseConsumer):
    async def table(self):
        people = [Person(seat + 1, f"player {seat}") for seat in range(3)]
        return table_at(DEAL, people) if self.scope["path"] == "/here/" else None

    async def verdict_on(self, move):
        return Verdict(move == "draw", "Title", f"You played {move}.")


@async_to_sync
async def talk(path, *frames):
    """The first frame, then the answer to each; None if the socket is refused."""
    socket = WebsocketCommunicator(DrawingIsRight.as_asgi(), path)
    socket.scope |= {"user": AnonymousUser(), "session_key": "", "cookies": {}}
    is_open, _ = await socket.connect(timeout=30)
    heard = [await socket.receive_json_from(30)] if is_open else None
    for frame in frames:
        await socket.send_json_to(frame)
        heard.append(await socket.receive_json_from(30))
    await socket.disconnect()
    return heard


def test_a_draw_gets_its_verdict_each_time_and_shows_no_card():
    draw = {"type": "move", "id": "a", "move": " Draw "}
    state, first, second, preview, pong = talk(
        "/here/", draw, draw, {"type": "preview", "move": ""}, {"type": "ping"}
    )
    assert (state["you"], state["hand"]) == (1, write_cards(DEAL.hands[1]))
    assert first == second
    assert first == {
        "type": "verdict",
        "id": "a",
        "seq": 0,
        "is_right": True,
        "title": "Title",
        "text": "You played draw.",
        "better": None,
        "html": "",
    }
    assert preview["hand"] == state["hand"]
    assert pong == {"type": "pong", "seq": 0}


@pytest.mark.parametrize(
    ("move", "code"),
    [(f"discard {DEAL.hands[1][0]}", "must_draw"), ("fold", "bad_notation"), (7, "bad_message")],
)
def test_a_move_that_is_not_legal_gets_its_reason_and_no_verdict(move, code):
    _, answer = talk("/here/", {"type": "move", "move": move})
    assert (answer["type"], answer["code"]) == ("error", code)


def test_with_no_table_the_socket_is_refused():
    assert talk("/elsewhere/") is None
