"""Forgetting what nobody needs any more."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games.models import ChatMessage
from portal.friends.models import Challenge, FriendRequest
from portal.notices.models import Notice

from . import guests, reports
from .models import Report

KEPT_FOR = timedelta(days=90)

# A delete holds SQLite's one lock, for which moves wait.
_DELETED_AT_ONCE = 500
_MOST_DELETES = 200


@shared_task
def tidy_up_after_guests() -> None:
    guests.finish_taking_over()
    guests.erase_the_unseen()


@shared_task
def forget_old_talk() -> None:
    """Chat, unless an open report shows it; unread notices; friend requests and challenges."""
    long_ago = timezone.now() - KEPT_FOR
    evidence = reports.evidence(Report.objects.filter(is_open=True))
    chat = ChatMessage.objects.filter(created_at__lt=long_ago).exclude(pk__in=evidence)
    for rows in (
        chat,
        Notice.objects.filter(happened_at__lt=long_ago),
        FriendRequest.objects.filter(asked_at__lt=long_ago),
        Challenge.objects.filter(called_at__lt=long_ago),
    ):
        for _ in range(_MOST_DELETES):
            oldest = list(rows.order_by("pk").values_list("pk", flat=True)[:_DELETED_AT_ONCE])
            if not oldest:
                break
            rows.filter(pk__in=oldest).delete()
