"""Whom someone has played, on what terms, and how it went."""

from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from games.models import NO_CLOCK, Seat, Table
from games.selectors import with_players
from games.table.state import Status
from portal.accounts.models import User

# People meet the same company again and again, so more tables are read than are wanted.
_TABLES_READ_FOR_EACH = 3


class Score(NamedTuple):
    won: int
    level: int
    lost: int


class Company(NamedTuple):
    table: Table
    others: list[User]


def score(user: User, other: User) -> Score:
    """Over the matches that both came to, by who finished ahead of whom. Not as partners."""
    own = Seat.objects.filter(user=user, came=True, table__status=Status.FINISHED)
    shared = own.filter(table__seats__user=other, table__seats__came=True)
    places = shared.annotate(theirs=F("table__seats__place"))
    return Score(
        **places.aggregate(
            won=Count("pk", filter=Q(place__lt=F("theirs"))),
            level=Count("pk", filter=Q(place=F("theirs"), table__pairs=False)),
            lost=Count("pk", filter=Q(place__gt=F("theirs"))),
        )
    )


def terms_last_used(user: User) -> Table:
    """The table that has them. A game against the computer counts only if there is no other."""
    casual = Table.objects.filter(seats__user=user, is_arranged=False).defer("seed").order_by("-pk")
    bots = Seat.objects.filter(table=OuterRef("pk"), user__is_bot=True)
    table = casual.filter(~Exists(bots) | _has_company(user)).first() or casual.first()
    return table or Table(clock=NO_CLOCK)


def recent_opponents(user: User, most: int) -> list[User]:
    """The latest first. Only accounts, since a guest cannot be a friend."""
    met = (other for _, others in _latest(user, Table.objects.all(), most) for other in others)
    return [other for other in dict.fromkeys(met) if other.has_account][:most]


def recent_companies(user: User, most: int) -> list[Company]:
    """The latest casual table of each set of people, if they could be gathered again."""
    latest: dict[frozenset[User], Company] = {}
    for company in _latest(user, Table.objects.filter(is_arranged=False), most):
        if company.others:
            latest.setdefault(frozenset(company.others), company)
    return list(latest.values())[:most]


def _latest(user: User, tables: QuerySet[Table], wanted: int) -> list[Company]:
    own = tables.filter(seats__user=user, status=Status.FINISHED, is_void=False)
    in_company = with_players(own.filter(_has_company(user))).order_by("-finished_at")
    if not (latest := list(in_company[: wanted * _TABLES_READ_FOR_EACH])):
        return []
    unwanted = {user.pk, *user.blocks.values_list("blocked", flat=True)}

    def others_at(table: Table) -> list[User]:
        people = (seat.user for seat in table.seats.all() if seat.user_id not in unwanted)
        return [each for each in people if each.is_active and not (each.is_bot or each.is_banned)]

    return [Company(table, others_at(table)) for table in latest]


def _has_company(user: User) -> Exists:
    people = Seat.objects.filter(table=OuterRef("pk"), user__is_bot=False)
    return Exists(people.exclude(user=user))
