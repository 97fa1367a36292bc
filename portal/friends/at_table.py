"""What a table's page says of people: who was challenged to it, and whom to keep as a friend."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from games.models import Table
from games.selectors import with_players
from games.table.state import Status
from portal.accounts.models import User

from . import regrouping, ties, whereabouts
from .models import Challenge

_MOST_TO_INVITE = 12

Sitting = tuple[User, str]


class Room(NamedTuple):
    """Of a private table that is waiting, for one who sits there."""

    table: Table
    # Those who have yet to come, or will not.
    challenges: list[Challenge]
    to_invite: list[whereabouts.Friend]
    may_regroup: bool

    @property
    def is_awaiting_an_answer(self) -> bool:
        return any(not challenge.answer for challenge in self.challenges)


class Result(NamedTuple):
    table: Table
    opponents: list[ties.Acquaintance]


def rooms(sittings: Collection[Sitting], tables: Collection[Table]) -> dict[Sitting, Room]:
    seated = _seated(sittings, [table for table in tables if table.takes_invitations])
    if not seated:
        return {}
    friends = whereabouts.friends_of({user.pk for user, _ in seated})
    called = defaultdict(list)
    challenges = Challenge.objects.filter(table__in=seated.values()).select_related("invited")
    for challenge in challenges.exclude(answer=Challenge.Answer.WITHDRAWN).order_by("pk"):
        called[challenge.table_id].append(challenge)

    def room(user: User, table: Table) -> Room:
        here = {seat.user_id for seat in table.seats.all()}
        missing = [challenge for challenge in called[table.pk] if challenge.invited_id not in here]
        awaited = {challenge.invited_id for challenge in missing if not challenge.answer}
        has_room = len(table.free_seats) > len(awaited)
        others = [f for f in friends[user.pk] if has_room and f.user.pk not in here | awaited]
        return Room(table, missing, others[:_MOST_TO_INVITE], regrouping.may_regroup(table, user))

    return {(user, code): room(user, table) for (user, code), table in seated.items()}


def results(sittings: Collection[Sitting], tables: Collection[Table]) -> dict[Sitting, Result]:
    over = [table for table in tables if table.status == Status.FINISHED and not table.is_void]
    seated = _seated(sittings, over)
    if not seated:
        return {}
    everyone = {seat.user_id for table in seated.values() for seat in table.seats.all()}
    known = ties.between({user.pk for user, _ in seated}, everyone)

    def result(user: User, table: Table) -> Result:
        others = (seat.user for seat in table.seats.all() if seat.user != user)
        opponents = [
            ties.Acquaintance(other, known.get((user.pk, other.pk), ties.Tie.NONE))
            for other in others
            if other.is_active and not other.is_bot
        ]
        return Result(table, opponents)

    return {(user, code): result(user, table) for (user, code), table in seated.items()}


def _seated(sittings: Collection[Sitting], tables: Collection[Table]) -> dict[Sitting, Table]:
    if not tables:
        return {}
    wanted = Table.objects.filter(pk__in=[table.pk for table in tables])
    by_code = {table.code: table for table in with_players(wanted)}
    return {
        (user, code): by_code[code]
        for user, code in sittings
        if code in by_code and any(seat.user_id == user.pk for seat in by_code[code].seats.all())
    }
