"""Events stored before scoring had versions, and sit-and-gos a lineage."""

import gzip
import sqlite3
from contextlib import closing
from importlib import import_module

from django.apps import apps
from django.utils import timezone

from games.models import Table
from portal.wallet.selectors import balance
from tests.support.portals import Portal
from tests.support.programs import ROOT
from tests.support.staging import decide_tables, player, running_tournament, tournament
from tournaments.entries import registration
from tournaments.formats.event import FIRST_SCORING
from tournaments.lifecycle import running
from tournaments.models import Entry, Tournament


def test_in_a_released_database_only_events_that_have_not_started_change_scoring(tmp_path):
    dump = gzip.decompress((ROOT / "tests/releases/format-1/database.sql.gz").read_bytes())
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/portal.sqlite3")) as database:
        database.executescript(dump.decode())
        Portal(tmp_path).manage("migrate")
        versions = set(database.execute("SELECT status, scoring FROM tournaments_tournament"))
    assert versions == {("finished", 1), ("open", 2)}


def test_stored_sit_and_gos_find_their_open_one_and_its_director_answers_for_it(db):
    dora = player("dora")
    tournament("Lampo", status="finished", ended_at=timezone.now(), director=dora)
    tournament("Altro", status="running")
    tournament("Lampo", director=dora, guarantee=1_000_000)
    migration = import_module("tournaments.migrations.0004_fill_guarantor_lineage_and_scoring")
    migration.fill(apps, None)
    finished, other, open_one = Tournament.objects.order_by("pk")
    assert (list(finished.reopened()), list(other.reopened())) == ([open_one], [])
    assert open_one.guarantor == dora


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
