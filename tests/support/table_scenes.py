"""Scenes at a table, for `Portal.stage`."""

from datetime import timedelta

from django.utils import timezone

from games.models import TableTerms
from games.services import play, seating
from tournaments.entries import registration
from tournaments.models import Tournament

from .staging import player, tournament


def waiting_table(name, size=2):
    return seating.open_table(host=player(name), terms=TableTerms(size), is_private=True).code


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
