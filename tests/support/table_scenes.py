"""Scenes at a table, for `Portal.stage`."""

from datetime import timedelta

from django.utils import timezone

from games.models import Table, TableTerms
from games.scala40.bots.medium import choose_move
from games.services import play, seating
from games.storage import store
from tournaments.entries import registration
from tournaments.models import Tournament

from .staging import browser_of, make_move, player, started_table, tournament


def waiting_table(name, size=2):
    return seating.open_table(host=player(name), terms=TableTerms(size), is_private=True).code


def good_move(code):
    state = store.load(code)
    return choose_move(state.match.deal.position(state.turn))


def session_cookie(name):
    return f"sessionid={browser_of(name).cookies['sessionid'].value}; path=/"


def resign(code, name):
    play.resign(code=code, user=player(name))


def event_with(names, **fields):
    pk = tournament(**{"starts_in": 3600, "format": "swiss"} | fields)
    for name in names:
        registration.enter(tournament_id=pk, user=player(name))
    return pk


def check_in_opens_soon(pk, seconds):
    event = Tournament.objects.get(pk=pk)
    event.starts_at = timezone.now() + timedelta(minutes=event.check_in_minutes, seconds=seconds)
    event.save()


def start_event(pk):
    Tournament.objects.filter(pk=pk).update(starts_at=timezone.now(), check_in_minutes=0)


def start_the_round():
    """Everyone comes to the tournament tables that wait. Returns their codes, table 1 first."""
    waiting = Table.objects.filter(is_arranged=True, status="waiting")
    tables = list(waiting.order_by("pairing__position"))
    for table in tables:
        for seat in table.seats.all():
            play.ready(code=table.code, user=seat.user, cut="cut")
    return [table.code for table in tables]


def joker_to_swap(names):
    """Under joker at once. Whoever is to move has drawn, and holds what a joker stands for."""
    code = started_table(names, mode="points", target=501, house_rules=["joker_at_once"])
    while True:
        state = store.load(code)
        seen = state.match.position(state.turn)
        for number, meld in enumerate(seen.table, start=1):
            if seen.opened and seen.drawn and meld.declared in seen.hand:
                mover = state.players[state.turn].person.name
                return {"code": code, "to_move": mover, "step": f"swap {meld.declared} {number}"}
        make_move(code)
