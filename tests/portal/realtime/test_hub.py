"""Each `Hub` stands for a process. Between them is a real Redis."""

import asyncio
import threading

import pytest

from portal.realtime.hub import RESYNC, Hub
from tests.support.services import Redis
from tests.support.waiting import eventually


class Ear:
    def __init__(self, hub, *groups):
        self.heard = []
        for group in groups:
            hub.join(group, self)

    async def hear(self, message):
        self.heard.append(message)

    @property
    def numbers(self):
        return [message["n"] for message in self.heard if message is not RESYNC]


def numbered(n):
    return {"type": "note", "n": n}


def test_a_message_reaches_its_groups_listeners_in_order_and_from_any_thread():
    async def scene():
        hub = Hub()
        one, both, gone = Ear(hub, "a"), Ear(hub, "a", "b"), Ear(hub, "a")
        hub.leave("a", gone)
        sends = [("a", 1), ("b", 2), ("nobody's", 3), ("a", 4)]
        threading.Thread(target=lambda: [hub.send(to, numbered(n)) for to, n in sends]).start()
        await eventually(lambda: 4 in both.numbers)
        return one.numbers, both.numbers, gone.numbers

    assert asyncio.run(scene()) == ([1, 4], [1, 2, 4], [])


def test_a_listener_that_fails_is_logged_and_costs_the_others_nothing(caplog):
    class Broken(Ear):
        async def hear(self, message):
            raise KeyError

    async def scene():
        hub = Hub()
        _, sound = Broken(hub, "a"), Ear(hub, "a")
        for n in (1, 2):
            hub.send("a", numbered(n))
        await eventually(lambda: sound.numbers == [1, 2])

    asyncio.run(scene())
    assert caplog.text.count("A listener to a failed on note") == 2


@pytest.fixture
def redis(tmp_path, settings):
    server = Redis(tmp_path).start()
    settings.REDIS_URL = server.url
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
    settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": [server.url]}}}
    yield server
    server.process.kill()


def test_every_process_hears_a_message_once_and_is_told_when_it_may_have_missed_one(redis):
    async def scene():
        hubs = Hub(), Hub()
        here, there = ears = [Ear(hub, "a") for hub in hubs]
        assert [await hub.is_connected() for hub in hubs] == [True, True]
        await eventually(lambda: all(ear.heard == [RESYNC] for ear in ears))
        hubs[0].send("a", numbered(1))
        await eventually(lambda: there.numbers == [1])
        hubs[1].send("a", numbered(2))
        await eventually(lambda: 2 in here.numbers)
        assert here.numbers == there.numbers == [1, 2]

        redis.process.kill()
        hubs[0].send("a", numbered(3))
        while await hubs[1].is_connected():
            await asyncio.sleep(0.05)
        assert (here.numbers, there.numbers) == ([1, 2, 3], [1, 2])
        redis.start()
        await eventually(lambda: there.heard.count(RESYNC) > 1)

    asyncio.run(asyncio.wait_for(scene(), 60))
