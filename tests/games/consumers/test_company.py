import asyncio
import json
from types import SimpleNamespace
from uuid import uuid4

import pytest

from games.consumers import TableConsumer, company
from tests.support.tables import playing

RUDE = 2


@pytest.mark.parametrize("blocked_meanwhile", [False, True])
def test_a_block_made_while_a_socket_is_being_welcomed_holds(monkeypatch, blocked_meanwhile):
    socket, sent = TableConsumer(), []
    socket.user, socket.language, socket._socket = SimpleNamespace(pk=1), "en", uuid4()
    socket.room = SimpleNamespace(state=playing(), recount=lambda: None)
    line = {"id": 1, "user_id": RUDE, "name": "rude", "text": "Boo"}
    line |= {"watcher": False, "is_phrase": False}

    async def send(text):
        sent.append(json.loads(text)["type"])

    async def welcome(arrival):
        if blocked_meanwhile:
            await socket.hear({"type": "blocks_changed", "blocked": [RUDE]})
        return company.Welcome(frozenset(), [{"type": "chat_said", "lines": [line]}])

    socket.send = send
    monkeypatch.setattr(company.ARRIVALS, "get", welcome)
    asyncio.run(socket.join_the_company())
    assert sent == ([] if blocked_meanwhile else ["chat"])
