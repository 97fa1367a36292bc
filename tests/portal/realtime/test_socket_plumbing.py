import asyncio
import threading
from functools import partial
from unittest.mock import Mock

from autobahn.exception import Disconnected

from games import tasks
from portal.realtime import side_threads
from portal.realtime.socket_guards import DropWhoeverNeverReads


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
