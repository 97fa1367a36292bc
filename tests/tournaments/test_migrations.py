"""Events stored before scoring had versions, and sit-and-gos a lineage."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import Table
from portal.wallet.selectors import balance
from tests.support.staging import decide_tables, player, running_tournament
from tournaments import registration, running
from tournaments.formats.event import FIRST_SCORING, LATEST_SCORING
from tournaments.models import Entry, Tournament


def migrate(name=None):
    executor = MigrationExecutor(connection)
    targets = [("tournaments", name)] if name else executor.loader.graph.leaf_nodes()
    return executor.migrate(targets).apps


@pytest.mark.django_db(transaction=True)
def test_started_events_keep_their_scoring_and_sit_and_gos_find_their_open_one():
    dora = player("dora").pk
    events = migrate("0002_entry_was_reminded").get_model("tournaments", "Tournament").objects
    try:
        events.create(name="Lampo", status="finished", ended_at=timezone.now(), director_id=dora)
        events.create(name="Altro", status="running")
        events.create(name="Lampo", director_id=dora, guarantee=1_000_000)
    finally:
        migrate()
    finished, other, open_one = Tournament.objects.order_by("pk")
    assert [finished.scoring, other.scoring, open_one.scoring] == [1, 1, LATEST_SCORING]
    assert (list(finished.reopened()), list(other.reopened())) == ([open_one], [])
    assert open_one.guarantor_id == dora


def test_an_event_under_the_first_scoring_is_paid_and_shown_as_it_was(audited, client):
    pk = running_tournament(3, format="swiss", buy_in=100, scoring=FIRST_SCORING)
    decide_tables()
    winner, loser = (seat.user for seat in Table.objects.get().seats.order_by("place"))
    for user in (winner, loser):
        registration.withdraw(tournament_id=pk, user=user, may_forfeit=True)
    running.advance(pk)
    stayed = Entry.objects.get(left_by="")
    assert balance(winner) == 1200
    assert client.get(f"/tournaments/{pk}/standings.csv").text.splitlines()[1:] == [
        f"1,{winner},1,0,0,,300,withdrew",
        f"2,{stayed},1,0,0,,0,",
        f"3,{loser},0,0,1,100,0,withdrew",
    ]
