"""Two workers on PostgreSQL and Redis, with every task delivered twice."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from tests.support.client import Client
from tests.support.portals import FullStack
from tests.support.waiting import until


@pytest.fixture(scope="module")
def portal(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("portal")
    with FullStack(folder, postgres, workers=2, SCALA40_TEST_MISHAPS="1") as stack:
        yield stack
        stack.manage("audit")


def test_a_worker_killed_while_seating_and_while_paying_leaves_one_round_and_one_payout(portal):
    event = portal.stage(
        "entered", players=8, buy_in=100, format="swiss", swiss_rounds=3, break_seconds=2
    )

    def tables():
        return portal.stage("rows", model="tournaments.Pairing", tournament=event)

    for number in (1, 2, 3):
        until(lambda: len(tables()) >= 4 * number, f"round {number}")  # noqa: B023
        portal.stage("decide_tables")
    until(
        lambda: portal.stage("rows", model="tournaments.Tournament", pk=event, status="finished"),
        "the payout",
    )

    assert sorted(path.name for path in (portal.folder / "data").glob("died-*")) == [
        "died-paying",
        "died-seating",
    ]
    played = portal.stage("rows", model="games.Table", columns=["created_at", "finished_at"])
    assert len(played) == len(tables()) == 12
    prizes = portal.stage(
        "rows", model="wallet.Transfer", columns=["target", "amount"], reason="prize"
    )
    assert sum(dict(prizes).values()) == sum(amount for _, amount in prizes) == 800
    for last, first in ((3, 4), (7, 8)):
        ended, began = map(datetime.fromisoformat, (played[last][1], played[first][0]))
        assert 0 <= (began - ended).total_seconds() - 2 < 3


def test_a_process_pool_sends_each_reminder_once_beside_its_other_tasks(portal):
    portal.stage("outage_scenes.reminders_due", count=24)

    def reminded():
        return portal.stage("rows", model="tournaments.Entry", was_reminded=True)

    until(lambda: len(reminded()) == 24, "every reminder")
    assert portal.output.count("Coppa starts soon") == 24
    assert "A call to the" not in portal.output


def enter_at_once(clients, event):
    for client in clients:
        client.get("/privacy/")
    with ThreadPoolExecutor(len(clients)) as pool:
        answers = pool.map(lambda client: client.post(f"/tournaments/{event}/join/"), clients)
    assert {answer.status_code for answer in answers} == {302}


@pytest.mark.parametrize(("people", "clicks", "places"), [(50, 1, 1), (1, 8, 5)])
def test_a_race_for_the_last_place_or_a_double_click_is_one_entry_and_one_debit(
    portal, people, clicks, places
):
    name = f"race{people}"
    event = portal.stage(
        "entered", players=1, stem=name, name=name, max_players=1 + places, starts_in=900, buy_in=7
    )
    cookies = portal.stage("sessions", count=people, stem=f"{name}_")
    enter_at_once([Client.with_session(portal.url, cookie) for cookie in cookies * clicks], event)
    assert len(portal.stage("rows", model="tournaments.Entry", tournament=event)) == 2
    assert len(portal.stage("rows", model="wallet.Transfer", memo=name)) == 2
