"""Scenes among friends."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.models import TableTerms
from portal.friends import challenges, friendships
from portal.notifications.models import AwaitedTurn, NotificationSettings, Push

from .staging import player


def befriend(name, others):
    """With nothing left unread."""
    for other in others:
        friendships.ask(user=player(name), other=player(other))
        friendships.ask(user=player(other), other=player(name))
    player(name).notices.filter(kind="new_friend").delete()


def challenge(name, others, **terms):
    people, terms = [player(other) for other in others], {"clock": "none"} | terms
    table = challenges.challenge(
        user=player(name), people=people, terms=TableTerms(len(people) + 1, **terms)
    )
    return table.code


def wishes(name, **fields):
    """Unless told otherwise, with no quiet hours: the tests also run at night."""
    fields = {"has_quiet_hours": False} | fields
    NotificationSettings.objects.update_or_create(user=player(name), defaults=fields)


def quiet_from_now(name, *, in_hours=0):
    hour = timezone.localtime().hour + in_hours
    wishes(name, has_quiet_hours=True, quiet_from=hour % 24, quiet_to=(hour + 3) % 24)


def let_turns_wait(hours):
    AwaitedTurn.objects.update(due_at=F("due_at") - timedelta(hours=hours))


def is_put_off(code):
    later = timezone.now() + timedelta(minutes=1)
    return Push.objects.filter(table__code=code, due_at__gt=later).exists()
