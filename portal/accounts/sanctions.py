"""Muting and banning."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from portal.notices.services import take_back, tell
from portal.realtime.facts import report
from portal.realtime.publish import close_sockets

from .models import Sanction, User

_FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
_COLUMNS: dict[str, str] = {Sanction.Kind.MUTE: "muted_until", Sanction.Kind.BAN: "banned_until"}
# Two notices, since the second waits for its time beside the first.
MUTE_NOTICES = _MUTE_START, _MUTE_END = "mute:start", "mute:end"


@dataclass(frozen=True)
class Banned:
    user: User
    until: datetime


@transaction.atomic
def impose(*, user: User, kind: Sanction.Kind, reason: str, duration: timedelta | None) -> None:
    """Replaces any sanction of the same kind. With no duration it is for good."""
    ends_at = timezone.now() + duration if duration else None
    if kind == Sanction.Kind.BAN:
        # Before the account is written, since a tournament's lock comes before its players'.
        report(Banned(user, until=ends_at or _FOR_GOOD))
    _end(user, kind)
    user.sanctions.create(kind=kind, reason=reason, ends_at=ends_at)
    User.objects.filter(pk=user.pk).update(**{_COLUMNS[kind]: ends_at or _FOR_GOOD})
    if kind == Sanction.Kind.BAN:
        close_sockets(user.pk)
    else:
        _tell_of_a_mute(user, reason, ends_at)


@transaction.atomic
def lift(*, user: User, kind: Sanction.Kind) -> None:
    if _end(user, kind) and kind == Sanction.Kind.MUTE:
        take_back([user.pk], about=_MUTE_START)
        tell([user.pk], "mute_over", about=_MUTE_END)


def until(user: User, kind: Sanction.Kind) -> datetime | None:
    return user.muted_until if kind == Sanction.Kind.MUTE else user.banned_until


def latest(user: User, kind: Sanction.Kind) -> Sanction:
    return user.sanctions.filter(kind=kind).latest("pk")


def _end(user: User, kind: Sanction.Kind) -> bool:
    """Returns whether there was one in force."""
    now = timezone.now()
    User.objects.filter(pk=user.pk).update(**{_COLUMNS[kind]: None})
    return user.sanctions.filter(kind=kind).exclude(ends_at__lte=now).update(ends_at=now) > 0


def _tell_of_a_mute(user: User, reason: str, ends_at: datetime | None) -> None:
    if ends_at is None:
        tell([user.pk], "muted", about=_MUTE_START, reason=reason)
        take_back([user.pk], about=_MUTE_END)
        return
    tell(
        [user.pk],
        "muted",
        about=_MUTE_START,
        reason=reason,
        ends_at=ends_at.isoformat(timespec="seconds"),
        ends_at_in_figures=f"{timezone.localtime(ends_at):%d/%m/%Y %H:%M %Z}",
    )
    tell([user.pk], "mute_over", about=_MUTE_END, at=ends_at)
