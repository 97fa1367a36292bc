"""The baseline: the same rules as the Channels tutorial would serve them.

A move locks a row, rewrites its JSON state and goes to a `RedisChannelLayer` group.
"""

import django
from django.conf import settings

django.setup()

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.db import transaction
from django.urls import path

from tests.bench.textbook_table import TextbookTable, from_json, to_json

settings.CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        "CONFIG": {
            "hosts": [
                {"address": settings.REDIS_URL, "socket_timeout": 60, "max_connections": 1000}
            ]
        },
    }
}


@database_sync_to_async
@transaction.atomic
def make_move(code, user, text):
    table = TextbookTable.objects.select_for_update().get(code=code)
    match = from_json(table.state)
    assert table.state["players"][match.turn] == user.username
    table.state |= to_json(match.play(text)) | {"seq": table.state["seq"] + 1}
    table.save(update_fields=["state"])
    return table.state


class Table(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.code = self.scope["url_route"]["kwargs"]["code"]
        await self.channel_layer.group_add(self.code, self.channel_name)
        await self.accept()
        await self.changed({"state": (await TextbookTable.objects.aget(code=self.code)).state})

    async def receive_json(self, frame):
        state = await make_move(self.code, self.scope["user"], frame["move"])
        await self.send_json({"type": "ack", "id": frame["id"], "seq": state["seq"]})
        await self.channel_layer.group_send(self.code, {"type": "changed", "state": state})

    async def changed(self, event):
        state = event["state"]
        you = state["players"].index(self.scope["user"].username)
        shown = {name: state[name] for name in ("turn", "table", "pile", "points", "history")}
        counts = [len(hand.split()) for hand in state["hands"]]
        own = {"you": you, "hand": state["hands"][you], "cards": counts}
        await self.send_json({"type": "state", "seq": state["seq"], **shown, **own})


sockets = AuthMiddlewareStack(URLRouter([path("ws/tables/<code>/", Table.as_asgi())]))
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
