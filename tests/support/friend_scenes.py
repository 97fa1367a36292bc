"""Scenes among friends."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.db.models import F
from django.utils import timezone

from games.models import TableTerms
from portal.friends import challenges, friendships
from portal.notifications import occasions, subscriptions
from portal.notifications.models import AwaitedTurn, NotificationSettings, Push

from .staging import make_move, player
from .waiting import until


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


def sign_out_in_the_middle_of_a_move(name, code):
    """For PostgreSQL. The move has locked their subscription, and has yet to write its push."""
    really_queue, signing_out = occasions._queue, []

    def sign_out():
        try:
            subscriptions.end(player(name).subscriptions.all())
        finally:
            connection.close()

    def is_kept_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def queue(pushes):
        signing_out.append(pool.submit(sign_out))
        until(is_kept_waiting, "the sign-out to reach the lock")
        really_queue(pushes)

    with ThreadPoolExecutor(1) as pool, patch.object(occasions, "_queue", queue):
        while not signing_out:
            make_move(code)
        signing_out[0].result()
    return player(name).subscriptions.count()
