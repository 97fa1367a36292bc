"""Events in pairs."""

from contextlib import suppress

from games.storage import store
from games.table.state import Status
from portal.refusals import Refusal
from tournaments.entries import partners
from tournaments.lifecycle import running
from tournaments.models import Entry

from .staging import make_move, player, start_time_comes, tournament


def event_in_pairs(*couples, **fields):
    """Each couple is two names with a space between, of whom the first invites."""
    usual = {"starts_in": 7200, "min_players": 4, "max_players": 32, "break_seconds": 0}
    pk = tournament(**usual | {"pairs": True} | fields)
    for one, other in map(str.split, couples):
        player(other)
        partners.invite(tournament_id=pk, user=player(one), name=other)
        partners.accept(tournament_id=pk, user=player(other), name=one)
    return pk


def begin(pk):
    start_time_comes(pk)
    running.advance(pk)
    return pk


def pairs_in(pk):
    entries = Entry.objects.filter(tournament=pk)
    return sorted(
        str(e.user) + (f" {e.partner}" if e.partner else "") for e in entries if e.entrant == e.pk
    )


def play_among_bots(code):
    """To the end. The server moves for the bots too, and may get there first."""
    while store.load(code).status is Status.PLAYING:
        with suppress(Refusal):
            make_move(code)
