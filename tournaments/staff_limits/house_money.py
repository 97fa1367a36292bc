"""How many of the house's chips staff can promise as guarantees.

Without the permission to adjust chips, each person has an allowance. It is drawn on when an event
is listed, so that a guarantee which entrants have seen is always paid.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from portal.accounts.models import User, Visitor
from tournaments import notices
from tournaments.models import EventTerms, Series, Tournament
from tournaments.selectors import with_field

ALLOWANCE = 5000
# What the house has paid counts against the allowance for this long.
PERIOD = timedelta(days=7)

# The terms that decide how much the house pays, how often, and who can be there to win it.
_DECISIVE = {
    *("guarantee", "buy_in", "is_practice"),
    *("weekdays", "starts_at", "at", "zone"),
    *("min_players", "entry_code"),
}


def may_move_chips(staff: Visitor) -> bool:
    return staff.has_perm("accounts.adjust_chips")


def is_capped(terms: EventTerms) -> bool:
    return terms.guarantor is not None and not may_move_chips(terms.guarantor)


def becomes_guarantor(staff: User, terms: EventTerms, changed: Collection[str]) -> bool:
    """Whether saving these changes makes them answer for the guarantee."""
    if terms.pk is None:
        return True
    if may_move_chips(staff):
        # Mending something else in a director's event must not lift its cap.
        return "guarantee" in changed
    had_more_seats = type(terms)._default_manager.filter(
        pk=terms.pk, max_players__gt=terms.max_players
    )
    return not _DECISIVE.isdisjoint(changed) or had_more_seats.exists()


def allowance_left(terms: EventTerms) -> int:
    """What the guarantor could promise here, besides what they have promised elsewhere."""
    # Held to the end of the transaction, so two events cannot both have the same chips.
    guarantor = User.objects.select_for_update(no_key=True).get(pk=terms.guarantor_id or 0)
    unended = Q(ended_at=None)
    paid = Q(status=Tournament.Status.FINISHED, ended_at__gt=timezone.now() - PERIOD)
    events = Tournament.objects.filter(unended | paid, guarantor=guarantor, guarantee__gt=0)
    if isinstance(terms, Series):
        events = events.exclude(series=terms.pk or 0, status=Tournament.Status.OPEN)
    else:
        events = events.exclude(pk=terms.pk or 0)
    drawn = sum(
        max(0, event.guarantee - event.buy_in * event.field) if event.ended_at else event.guarantee
        for event in with_field(events)
    )
    return max(0, ALLOWANCE - int(drawn))


def keep_within_allowance(event: Tournament) -> None:
    """For an event that a series or a sit-and-go has just listed, with nobody there to refuse."""
    if event.guarantee and is_capped(event) and (left := allowance_left(event)) < event.guarantee:
        event.guarantee = left
        event.save(update_fields=["guarantee"])
        notices.guarantee_cut(event)
