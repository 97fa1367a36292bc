import asyncio
import threading
import time
from functools import partial
from unittest.mock import AsyncMock, Mock

from autobahn.exception import Disconnected

from games import tasks
from portal.realtime import fragments, side_threads
from portal.realtime.coalescing import Coalescer
from portal.realtime.socket_guards import DropWhoeverNeverReads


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


def test_a_live_page_whose_refresh_raises_is_logged_once_and_recovers(monkeypatch, caplog):
    monkeypatch.setattr(fragments, "_TRY_AGAIN_SECONDS", 0)
    shared = Coalescer(pause=0)
    render = AsyncMock(side_effect=[KeyError("oops"), KeyError("oops"), ["<p>fresh"]])

    class Page(fragments.FragmentConsumer):
        async def fragments(self, since):
            return await shared.get("page", render, since=since)

    async def first_sent():
        page, sent = Page(), asyncio.Queue()
        page.scope, page.base_send = {"path": "/ws/page/"}, sent.put
        await page.connect()
        await sent.get()
        return (await asyncio.wait_for(sent.get(), 5))["text"]

    assert asyncio.run(first_sent()) == "<p>fresh"
    assert caplog.text.count("Could not refresh /ws/page/: KeyError") == 1
    assert "Traceback" in caplog.text


def test_calls_that_waited_too_long_behind_a_slow_one_are_dropped(monkeypatch):
    runner, done = side_threads.SideThreads("server", threads=1), []
    answered, finished = threading.Event(), threading.Event()
    runner.run(answered.wait, 30)
    with monkeypatch.context() as patch:
        patch.setattr(side_threads, "_LONGEST_WAIT_SECONDS", 0)
        runner.run(done.append, "stale")
    runner.run(done.append, "fresh")
    runner.run(finished.set)
    answered.set()
    assert (finished.wait(30), done) == (True, ["fresh"])
