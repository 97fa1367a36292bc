"""What a new installation has to offer before staff have set anything up."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from .models import Tournament

_EVENING_HOUR = 21


@transaction.atomic
def open_starter_events() -> None:
    if Tournament.objects.exists():
        return
    soonest = timezone.localtime() + timedelta(hours=1)
    evening = soonest.replace(hour=_EVENING_HOUR, minute=0, second=0, microsecond=0)
    if evening < soonest:
        evening += timedelta(days=1)
    Tournament.objects.create(name="Testa a testa", max_players=2, buy_in=50)
    Tournament.objects.create(name="Quadrangolare", max_players=4, buy_in=100)
    Tournament.objects.create(
        name="Torneo della sera", starts_at=evening, max_players=32, buy_in=100, target=3
    )
