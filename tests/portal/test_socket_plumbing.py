import asyncio
import time
from functools import partial
from unittest.mock import Mock

from autobahn.exception import Disconnected

from games import tasks
from portal.coalescing import Coalescer
from portal.socket_guards import DropWhoeverNeverReads


def test_a_thousand_viewers_who_hear_of_many_results_cost_two_renderings():
    renderings = []

    async def render():
        renderings.append(None)
        return len(renderings)

    async def viewers():
        shared = Coalescer(pause=0.05)

        def ask():
            return shared.get("page", render, since=time.monotonic())

        return await ask(), set(await asyncio.gather(*(ask() for _ in range(1000))))

    assert asyncio.run(viewers()) == (1, {2})


def test_sending_to_a_socket_that_is_closing_does_not_cut_a_broadcast_short():
    reached = []

    async def closing(connection, message):
        raise Disconnected("Attempt to send on a closed protocol")

    async def broadcast(scope, receive, send):
        await send({"type": "websocket.send", "text": "state"})
        reached.append("the next socket")

    asyncio.run(DropWhoeverNeverReads(broadcast)({}, None, partial(closing, Mock())))
    assert reached == ["the next socket"]


def test_a_failed_task_is_logged_with_its_table(db, caplog):
    tasks.keep_time.apply(["nosuchtable"])
    assert "keep_time('nosuchtable',) failed" in caplog.text


def test_bots_think_on_a_queue_of_their_own():
    route = tasks.move_bot.app.amqp.router.route
    queues = [route({}, task.name)["queue"].name for task in (tasks.move_bot, tasks.keep_time)]
    assert queues == ["bots", "celery"]
