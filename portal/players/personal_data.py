"""Everything that is kept about a person: handing it over, and erasing it."""

import re
from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry as StaffLogEntry
from django.db import transaction
from django.db.models import F, Q

from games import play, seating
from games.models import ChatMessage, Rating, RatingChange, Seat
from games.selectors import tables_of
from games.table.refusals import Refused
from games.table.state import Status
from portal.accounts.models import Block, User
from portal.wallet.selectors import statement
from tournaments import registration
from tournaments.models import Entry

from .models import Report


def export(user: User) -> dict[str, Any]:
    account = (
        "username",
        "email",
        "date_joined",
        "last_login",
        "last_seen_at",
        "language",
        "preferences",
    )
    rows = {
        "email_addresses": EmailAddress.objects.filter(user=user).values("email", "verified"),
        "linked_accounts": SocialAccount.objects.filter(user=user).values(
            "provider", "uid", "extra_data"
        ),
        "second_factors": Authenticator.objects.filter(user=user).values("type", "created_at"),
        "sessions": UserSession.objects.filter(user=user).values("created_at", "ip", "user_agent"),
        "blocked": user.blocks.values(name=F("blocked__username")),
        "sanctions": user.sanctions.values("kind", "reason", "created_at", "ends_at"),
        "reports_made": user.reports_made.values(
            "text", "created_at", about=F("subject__username")
        ),
        "rating": Rating.objects.filter(user=user).values("value", "mu", "sigma", "matches"),
        "rating_changes": RatingChange.objects.filter(user=user).values(
            "before", "after", code=F("table__code")
        ),
        "matches": Seat.objects.filter(user=user)
        .order_by("table")
        .values("place", "points", "deals_won", code=F("table__code"), at=F("table__created_at")),
        "tournaments": Entry.objects.filter(user=user).values(
            "created_at", "place", "prize", "left_by", name=F("tournament__name")
        ),
        "chips": statement(user).values("created_at", "reason", "memo", "change", "balance"),
        "chat": ChatMessage.objects.filter(user=user).values(
            "created_at", "text", code=F("table__code")
        ),
    }
    return {
        "account": {name: getattr(user, name) for name in account},
        **{name: list(found) for name, found in rows.items()},
    }


@transaction.atomic
def erase(user: User) -> None:
    """Seats, moves, entries and transfers stay, under a number, since others' records need them."""
    _leave_everything(user)
    for model in (EmailAddress, SocialAccount, Authenticator, ChatMessage, Rating, RatingChange):
        model.objects.filter(user=user).delete()
    for session in UserSession.objects.filter(user=user):
        session.end()
    user.sanctions.all().delete()
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    Report.objects.filter(Q(reporter=user) | Q(subject=user)).delete()
    Entry.objects.filter(user=user).update(reminder_link="", reminder_language="")
    # With a space, which no name chosen at sign-up can have.
    nameless = User(
        pk=user.pk, username=f"Ex {user.pk}", is_active=False, date_joined=user.date_joined
    )
    _forget_in_the_staff_log(user.username, nameless.username)
    nameless.set_unusable_password()
    nameless.save()
    nameless.groups.clear()
    nameless.user_permissions.clear()


def _leave_everything(user: User) -> None:
    for entry in Entry.objects.filter(user=user, tournament__ended_at=None):
        registration.withdraw(tournament_id=entry.tournament_id, user=user, may_forfeit=True)
    for table in tables_of(user):
        with suppress(Refused):
            (seating.leave if table.status == Status.WAITING else play.resign)(
                code=table.code, user=user
            )


def _forget_in_the_staff_log(name: str, number: str) -> None:
    whole_word = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-])")
    for entry in StaffLogEntry.objects.filter(
        Q(object_repr__contains=name) | Q(change_message__contains=name)
    ):
        entry.object_repr = whole_word.sub(number, entry.object_repr)[:200]
        entry.change_message = whole_word.sub(number, entry.change_message)
        entry.save()
