"""Playing without those who will not come. A table's seats are fixed, so this opens a smaller."""

from dataclasses import replace

from django.db import transaction

from games.models import Table
from games.services import seating
from games.services.notices import about
from games.table.refusals import Reason
from games.wording.refusals import refusal_for
from portal.accounts.models import User
from portal.notices.services import tell


def may_regroup(table: Table, user: User) -> bool:
    """Its host may, once there is someone to play."""
    people = [seat.user for seat in table.seats.all() if not seat.user.is_bot]
    may_shrink = table.takes_invitations and table.free_seats and not table.pairs
    return bool(may_shrink and people[1:]) and people[0] == user


@transaction.atomic
def regroup(*, table: Table, user: User) -> Table:
    if not may_regroup(table, user):
        raise refusal_for(Reason.NOT_HOST if table.takes_invitations else Reason.NOT_WAITING)
    seated = [seat.user for seat in table.seats.select_related("user")]
    others = [other for other in seated if other != user and not other.is_bot]
    # Each of these is refused if the match has begun meanwhile, and nothing is changed.
    for person in (*others, user):
        seating.leave(code=table.code, user=person)
    smaller = seating.open_table(
        host=user,
        terms=replace(table.terms, seats=len(seated)),
        bots=len(seated) - len(others) - 1,
        bot_level=table.bot_level,
        is_private=True,
        meets_at=table.meets_at,
    )
    for other in others:
        seating.join(table=smaller, user=other)
    link = smaller.get_absolute_url()
    tell(
        [each.pk for each in others],
        "table_moved",
        about=about(smaller.code),
        link=link,
        left=table.code,
    )
    return smaller
