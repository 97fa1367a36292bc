"""What staff may not do to an event, though they direct it. Each function says why not."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.translation import gettext

from portal.accounts.models import Visitor

from . import house_money
from .models import Pairing, Tournament


def has_a_stake(staff: Visitor, event: Tournament) -> str | None:
    """Whatever befalls a rival, the start or the pool could favour any entrant, even one out."""
    if event.has_chips_at_stake and event.entries.filter(user=staff.pk or 0).exists():
        return gettext(
            "You have entered this tournament and chips are at stake, "
            "so another member of staff must do this."
        )
    return None


def sits_at(staff: Visitor, pairing: Pairing) -> str | None:
    if pairing.bookings.filter(entry__user=staff.pk or 0).exists():
        return gettext("Nobody sets the result of their own table. Ask another member of staff.")
    return None


def would_charge_a_player(staff: Visitor, event: Tournament) -> str | None:
    if event.buy_in and not house_money.may_move_chips(staff):
        return gettext(
            "Charging someone a buy-in takes the permission to adjust chips. "
            "Send them the tournament’s link, and they can enter themselves."
        )
    return None


def would_hasten_a_guarantee(staff: Visitor, event: Tournament, start: datetime) -> str | None:
    """A series lists its next event as one starts, so weeks of guarantees could go in an hour."""
    if not (event.series and event.starts_at and event.guarantee):
        return None
    zone = ZoneInfo(event.series.zone)
    is_early = start.astimezone(zone).date() < event.starts_at.astimezone(zone).date()
    if is_early and not (house_money.is_capped(event) or house_money.may_move_chips(staff)):
        return gettext(
            "Its guarantee was granted for its own day. "
            "Starting it on an earlier one takes the permission to adjust chips."
        )
    return None
