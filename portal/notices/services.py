"""Call these in the transaction that makes the change, so that neither exists alone."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from portal.realtime.publish import publish, user_group

from .models import Notice


@transaction.atomic
def tell(
    user_ids: Collection[int],
    kind: str,
    *,
    about: str,
    link: str = "",
    at: datetime | None = None,
    person_id: int | None = None,
    **facts: str | int | None,
) -> None:
    """Only `person_id` names anyone, who might be erased. A notice with an `at` waits for it."""
    Notice.objects.filter(user__in=user_ids, about=about).delete()
    fields = {"kind": kind, "about": about, "link": link, "person_id": person_id, "facts": facts}
    Notice.objects.bulk_create(
        (Notice(user_id=pk, happened_at=at or timezone.now(), **fields) for pk in user_ids),
        ignore_conflicts=True,
    )
    refresh_pages(user_ids)


def take_back(user_ids: Collection[int], *, about: str) -> None:
    """For what is no longer true, or no longer news."""
    deleted, _ = Notice.objects.filter(user__in=user_ids, about=about).delete()
    if deleted:
        refresh_pages(user_ids)


def mark_read(*, user_id: int, notice_ids: Collection[int]) -> None:
    Notice.objects.filter(user=user_id, pk__in=notice_ids).delete()
    refresh_pages([user_id])


def refresh_pages(user_ids: Collection[int]) -> None:
    for pk in user_ids:
        publish(user_group(pk), "notices_changed")
