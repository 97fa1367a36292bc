"""What bounds a club, and each person's share of them."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.refusals import Refusal

from .models import Club, Role

MOST_OWNED = 3
MOST_PEOPLE = 2000
MOST_MEMBERSHIPS = 30

# Or closing and founding again would be a way round the limit.
_CLOSED_COUNTS_FOR = timedelta(days=30)


def may_own_another(user: User) -> bool:
    # Held to the end of the transaction, so two requests cannot both find room.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    counts = Q(club__closed_at=None) | Q(club__closed_at__gt=timezone.now() - _CLOSED_COUNTS_FOR)
    return user.memberships.filter(counts, role=Role.OWNER).count() < MOST_OWNED


def room_in(club: Club) -> int:
    """Members and unanswered invitations count alike."""
    return MOST_PEOPLE - club.memberships.count() - club.invitations.filter(membership=None).count()


def check_may_join_another(user: User) -> None:
    clubs = user.memberships.filter(club__closed_at=None).count()
    if clubs + user.club_requests.filter(is_turned_away=False).count() >= MOST_MEMBERSHIPS:
        message = gettext("You can belong to %(most)d clubs at most, counting your requests.")
        raise Refusal("too_many_clubs", message % {"most": MOST_MEMBERSHIPS})


def check_not_muted(user: User) -> None:
    """A club's names and announcements would be another way to write to people."""
    if user.is_muted:
        raise Refusal("muted", gettext("You cannot write for a club while you are muted."))


def check_daily_acts(club: Club, kind: str, most: int) -> None:
    """For acts of which every member is told."""
    today = club.acts.filter(kind=kind, at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= most:
        message = gettext("A club can do this %(most)d times a day. Try again tomorrow.")
        raise Refusal("rate_limited", message % {"most": most})
