"""What the migrations work out from rows that are already there."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Rating, Rivalry, Seat
from portal.notices.models import Notice
from tests.support.people_scenes import erase, finish_in_order, told
from tests.support.staging import player, sanction

pytestmark = pytest.mark.django_db


def test_opponents_are_counted_from_the_matches_that_were_rated():
    for _ in range(2):
        finish_in_order("anna", "bruno")
    finish_in_order("anna", "carla", "absent")
    finish_in_order("anna", "friend", is_private=True)
    Seat.objects.filter(user=player("absent")).update(came=False)
    number, ratings = erase("carla"), list(Rating.objects.values())
    Rivalry.objects.all().delete()

    migration = import_module("games.migrations.0003_rivalries_and_removed_chat")
    with connection.cursor() as cursor:
        cursor.execute(migration.OPPONENTS_SO_FAR)
    annas = Rivalry.objects.filter(user=player("anna"))
    assert sorted(annas.values_list("opponent__username", flat=True)) == [number, "bruno"]
    assert list(Rating.objects.values()) == ratings


def test_a_mute_in_force_gets_the_notice_of_its_end():
    sanction("anna", "mute")
    sanction("bruno", "ban")
    Notice.objects.all().delete()
    migration = import_module("portal.players.migrations.0002_ends_of_mutes")
    migration.tell_when_the_running_mutes_end(apps, SimpleNamespace(connection=connection))
    assert Notice.objects.get().happened_at == player("anna").muted_until
    assert "is over" in told("anna")
