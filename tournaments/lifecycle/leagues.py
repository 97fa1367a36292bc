"""A league that nobody closes closes by itself, so that its winner stays."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, Max, Q
from django.utils import timezone

from portal.clubs import telling
from portal.clubs.locking import locked
from tournaments.models import League, Tournament

CORRECTED_WITHIN = timedelta(days=30)


def close_those_long_over() -> None:
    is_played = Q(tournament__status=Tournament.Status.FINISHED)
    long_over = (
        League.objects.filter(closed_at=None)
        .alias(played=Count("tournament", filter=is_played))
        .alias(last=Max("tournament__ended_at", filter=is_played))
        .filter(played__gte=F("evenings"), last__lt=timezone.now() - CORRECTED_WITHIN)
    )
    for league in long_over:
        with transaction.atomic():
            locked(league.club_id)
            if long_over.filter(pk=league.pk).exists():
                League.objects.filter(pk=league.pk).update(closed_at=timezone.now())
                telling.log(league.club_id, None, "league_closed", name=league.name)
