"""What a new installation has to offer before staff have set anything up."""

from datetime import time

from django.db import transaction

from tournaments.models import Series, Tournament

from .series import plan_ahead


@transaction.atomic
def open_starter_events() -> None:
    if Tournament.objects.exists():
        return
    Tournament.objects.create(
        name="Allenamento", max_players=4, is_practice=True, guarantee=30, clock="slow"
    )
    Tournament.objects.create(name="Testa a testa", max_players=2, buy_in=50)
    Tournament.objects.create(name="Quadrangolare", max_players=4, buy_in=100)
    Series.objects.create(
        name="Torneo della sera",
        weekdays=list(range(7)),
        at=time(21),
        format=Series.Format.SWISS,
        swiss_rounds=4,
        min_players=4,
        max_players=64,
        buy_in=100,
    )
    plan_ahead()
