import asyncio
import threading

import pytest
from django.db import OperationalError

from portal.realtime import lanes
from portal.realtime.batches import Batches
from tests.support.waiting import eventually


def ask_all(answer, keys, **options):
    async def scene():
        batches = Batches("test", answer, lanes.MOVES, pause=0, **options)
        return await asyncio.gather(*map(batches.get, keys), return_exceptions=True)

    return asyncio.run(scene())


def test_a_thousand_questions_take_a_few_queries_and_each_gets_its_own_answer():
    sizes = []

    def double(keys):
        sizes.append(len(keys))
        return {key: 2 * key for key in keys}

    keys = [number // 2 for number in range(1000)]
    assert ask_all(double, keys) == [2 * key for key in keys]
    assert sizes == [50] * 10


def test_one_broken_key_fails_alone():
    answers = ask_all(lambda keys: {key: 6 // key for key in keys}, [1, 0, 2])
    assert [answers[0], type(answers[1]), answers[2]] == [6, ZeroDivisionError, 3]


def test_a_database_that_is_down_is_tried_once_for_all():
    tries = []

    def fail(keys):
        tries.append(keys)
        raise OperationalError

    assert {type(answer) for answer in ask_all(fail, [1, 2, 3])} == {OperationalError}
    assert tries == [[1, 2, 3]]


def test_past_its_room_a_question_is_refused():
    *served, refused = ask_all(dict.fromkeys, [1, 2, 3], room=2)
    assert (served, type(refused)) == ([None, None], lanes.Busy)


@pytest.mark.parametrize("first_gives_up", [False, True])
def test_a_question_is_never_answered_from_a_query_that_began_before_it(first_gives_up):
    queries, may_end = [], threading.Event()

    def count(keys):
        queries.append(keys)
        assert may_end.wait(30)
        return dict.fromkeys(keys, len(queries))

    async def scene():
        batches = Batches("test", count, lanes.MOVES, pause=0)
        first = asyncio.create_task(batches.get("same"))
        await eventually(lambda: queries)
        second = asyncio.create_task(batches.get("same"))
        if first_gives_up:
            first.cancel()
        may_end.set()
        return await second

    assert asyncio.run(scene()) == 2
