"""Muting and banning."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from portal.publish import close_sockets

from .models import Sanction, User

_FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
_COLUMNS: dict[str, str] = {Sanction.Kind.MUTE: "muted_until", Sanction.Kind.BAN: "banned_until"}


@transaction.atomic
def impose(*, user: User, kind: Sanction.Kind, reason: str, duration: timedelta | None) -> None:
    """Replaces any sanction of the same kind. With no duration it is for good."""
    lift(user=user, kind=kind)
    ends_at = timezone.now() + duration if duration else None
    user.sanctions.create(kind=kind, reason=reason, ends_at=ends_at)
    User.objects.filter(pk=user.pk).update(**{_COLUMNS[kind]: ends_at or _FOR_GOOD})
    if kind == Sanction.Kind.BAN:
        close_sockets(user.pk)


@transaction.atomic
def lift(*, user: User, kind: Sanction.Kind) -> None:
    now = timezone.now()
    user.sanctions.filter(kind=kind).exclude(ends_at__lte=now).update(ends_at=now)
    User.objects.filter(pk=user.pk).update(**{_COLUMNS[kind]: None})


def latest(user: User, kind: Sanction.Kind) -> Sanction:
    return user.sanctions.filter(kind=kind).latest("pk")
