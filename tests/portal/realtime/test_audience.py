import asyncio
from collections import Counter
from itertools import count
from unittest.mock import Mock

import pytest
from django.utils.translation import get_language

from portal.realtime import lanes
from portal.realtime.hub import Hub
from portal.realtime.live import audience, reading, refresher
from portal.realtime.live.audience import Audience
from tests.support.waiting import eventually


class Score(reading.Reading):
    def __init__(self, goals):
        super().__init__()
        self.goals = goals


class Viewer:
    def __init__(self, language="it"):
        self.language, self.seen = language, []

    def fragments(self, score):
        return [score.render_once("score.html", {"goals": score.goals})]

    async def show(self, fragments):
        self.seen += fragments


@pytest.fixture
def renderings(monkeypatch):
    made = Counter()

    def render(template, context):
        made[text := f"{get_language()} {context['goals']}"] += 1
        return text

    monkeypatch.setattr(reading, "render_to_string", render)
    monkeypatch.setattr(audience, "hub", Hub())
    monkeypatch.setattr(lanes, "SOCKETS", lanes.CrowdLane("test", threads=3, at_once=1, room=9))
    monkeypatch.setattr(audience, "_REST_SECONDS", (0, 0))
    monkeypatch.setattr(refresher, "_TRY_AGAIN_SECONDS", 0)
    monkeypatch.setattr(Audience, "_open", {})
    return made


def rising_score():
    goals = count(1)
    return lambda: Score(next(goals))


async def watching(viewers, read):
    for viewer in viewers:
        Audience.of("match", read).admit(viewer)
    await eventually(lambda: all(viewer.seen for viewer in viewers))
    return Audience.of("match", read)


def test_a_thousand_viewers_cost_one_rendering_for_each_language_and_change(renderings):
    viewers = [Viewer(language) for language in ("it", "en") * 500]

    async def scene():
        await watching(viewers, rising_score())
        for _ in range(30):
            audience.hub.send("match", {"type": "page_changed"})
        await eventually(lambda: all(len(viewer.seen) == 2 for viewer in viewers))

    asyncio.run(scene())
    assert renderings == {"it 1": 1, "en 1": 1, "it 2": 1, "en 2": 1}
    assert {tuple(viewer.seen) for viewer in viewers} == {("it 1", "it 2"), ("en 1", "en 2")}


def test_a_newcomer_gets_the_latest_reading_but_never_one_known_to_be_old(renderings):
    prompt, late = Viewer(), Viewer()

    async def scene():
        crowd = await watching([Viewer()], read := rising_score())
        await watching([prompt], read)
        await crowd.hear({"type": "page_changed"})
        await watching([late], read)

    asyncio.run(scene())
    assert (prompt.seen[0], late.seen) == ("it 1", ["it 2"])


def test_newcomers_who_arrive_together_take_one_place_in_the_queue(renderings):
    depths = set()

    class Newcomer(Viewer):
        def fragments(self, score):
            depths.add(lanes.SOCKETS.jobs)
            return super().fragments(score)

    async def scene():
        await watching([Viewer()], read := rising_score())
        await watching([Newcomer() for _ in range(300)], read)

    asyncio.run(scene())
    assert (depths, renderings) == ({1}, {"it 1": 1})


@pytest.mark.parametrize(("viewers", "goals"), [(19, 2), (20, 1)])
def test_a_page_shares_the_reading_of_a_crowd_only(renderings, viewers, goals):
    async def scene():
        await watching([Viewer() for _ in range(viewers)], read := rising_score())
        return Audience.reading_for_a_page("match", read).goals

    assert asyncio.run(scene()) == goals


def test_a_live_page_whose_refresh_raises_is_logged_once_and_recovers(renderings, caplog):
    viewer, read = Viewer(), Mock(side_effect=[KeyError("oops"), KeyError("oops"), Score(7)])
    asyncio.run(watching([viewer], read))
    assert viewer.seen == ["it 7"]
    assert caplog.text.count("Could not refresh match: KeyError") == 1
    assert "Traceback" in caplog.text


def test_when_the_last_viewer_leaves_nothing_is_left_running(renderings):
    async def scene():
        crowd = await watching([viewer := Viewer()], rising_score())
        crowd.leave(viewer)
        await eventually(lambda: len(asyncio.all_tasks()) == 1)

    asyncio.run(scene())
    assert "match" not in Audience._open
