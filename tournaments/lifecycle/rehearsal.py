"""The scratch process behind `manage.py rehearse`."""

import json
import sys
from typing import Any

from django.core.management import call_command
from django.db import connection
from tqdm import tqdm

from games.models import Table
from games.scala40.bots.medium import choose_move
from games.services import play
from games.storage import store
from games.table.state import UNFINISHED
from portal.accounts.models import User
from tournaments.entries import registration
from tournaments.models import Tournament
from tournaments.progress import progress_of

from . import running


def main() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=OFF")
    call_command("migrate", verbosity=0)
    tournament = Tournament.objects.create(**json.loads(sys.argv[1]))
    for number in range(1, tournament.max_players + 1):
        registration.enter(
            tournament_id=tournament.pk, user=User.objects.create_user(f"player{number}")
        )
    with tqdm(total=0, unit="table", file=sys.stderr) as bar:
        while tournament.ended_at is None:
            running.advance(tournament.pk)
            tournament.refresh_from_db()
            tables = list(Table.objects.filter(status__in=UNFINISHED))
            bar.total = bar.n + len(tables)
            for table in tables:
                _play(table)
                bar.update()
    call_command("audit", stdout=sys.stderr)
    print(json.dumps(_report(tournament)))


def _play(table: Table) -> None:
    players = [seat.user for seat in table.seats.select_related("user")]
    for user in players:
        state = play.ready(code=table.code, user=user, cut=user.username)
    while state.match and state.turn is not None:
        move = choose_move(state.match.deal.position(state.turn))
        user, seq = players[state.turn], state.seq
        play.move(code=table.code, user=user, move_id=str(seq), seen_seq=seq, text=move)
        state = store.load(table.code)


def _report(tournament: Tournament) -> dict[str, Any]:
    progress = progress_of(tournament)
    entries = progress.entries
    return {
        "pool": tournament.pool(len(entries)),
        "standings": [
            {"player": str(entry), "place": entry.place, "prize": entry.prize}
            | ({"partner": str(entries[entry.partner_id])} if entry.partner_id else {})
            for row in progress.standings
            for entry in progress.team(row.entrant)
        ],
        "rounds": [
            [
                list(map(str, progress.people(outcome.entrant for outcome in meeting.outcomes)))
                for meeting in meetings
            ]
            for meetings in progress.event.rounds
        ],
    }
