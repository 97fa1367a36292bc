"""Calling people to a private table.

A challenge to someone who has blocked its sender is stored like any other, and never shown to them.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext

from games.models import BotLevel, Table, TableTerms
from games.services import presence, seating
from games.table.refusals import Reason
from games.table.state import Status
from games.wording.refusals import refusal_for
from portal.accounts.models import User
from portal.notices.services import refresh_pages, take_back, tell
from portal.realtime.facts import report
from portal.refusals import Refusal

from . import waiting
from .arrivals import about_the_no
from .friendships import refuse_if_blocking
from .locking import lock
from .models import Challenge, FriendSettings

CHALLENGES_AN_HOUR = 30
# To one person, of those that they did not accept.
UNACCEPTED_A_DAY = 5


@dataclass(frozen=True)
class Challenged:
    table_id: int
    user_ids: frozenset[int]


def challenge(*, user: User, people: Sequence[User], terms: TableTerms) -> Table:
    """Two who challenge each other meet at the first one's table."""
    for other in people:
        _check_may_challenge(user, other)
    return _gather(user, people, terms)


def gather_again(*, user: User, played: Table) -> tuple[Table, list[User]]:
    """The same terms and bots. Also returns those who were left out, whose seats stay free."""
    seated = [seat.user for seat in played.seats.select_related("user")]
    if user not in seated:
        raise refusal_for(Reason.NOT_SEATED)
    others = [other for other in seated if other != user and not other.is_bot]
    if played.status != Status.FINISHED or played.is_arranged or not others:
        raise refusal_for(Reason.NO_REMATCH)
    people = []
    for other in others:
        with suppress(Refusal):
            _check_may_challenge(user, other)
            people.append(other)
    if not people:
        raise Refusal("not_welcome", gettext("Nobody from that table can be challenged now."))
    bots = len(seated) - len(others) - 1
    table = _gather(user, people, played.terms, bots=bots, bot_level=played.bot_level)
    return table, [other for other in others if other not in people]


@transaction.atomic
def invite(*, table: Table, user: User, other: User) -> None:
    """To a table that is waiting already."""
    lock(user)
    if table.seats.filter(user=other).exists():
        return
    if not table.seats.filter(user=user).exists():
        raise refusal_for(Reason.NOT_SEATED)
    if not table.takes_invitations:
        raise refusal_for(Reason.NOT_WAITING)
    if not table.free_seats:
        raise refusal_for(Reason.TABLE_FULL)
    _check_may_challenge(user, other)
    _call(table, user, [other])


@transaction.atomic
def decline(*, table: Table, user: User) -> None:
    """After the last no, a table that was opened for it closes, unless somebody is there."""
    unanswered = table.challenges.filter(invited=user, answer="", table__status=Status.WAITING)
    found = unanswered.select_related("challenger").first()
    if not (found and unanswered.update(answer=Challenge.Answer.DECLINED)):
        return
    challenger, people = found.challenger, table.seats.filter(user__is_bot=False)
    seated = list(people.values_list("user", flat=True))
    refresh_pages([user.pk, *seated])
    if challenger.pk not in seated or challenger.pk in presence.user_ids(table.code):
        return
    if challenger.has_blocked(user):
        return
    is_last = not table.challenges.filter(answer="").exists()
    is_over = found.opened_the_table and is_last and seated == [challenger.pk]
    if is_over:
        seating.leave(code=table.code, user=challenger)
    tell(
        [challenger.pk],
        "challenge_declined",
        about=about_the_no(table.code, user.pk),
        link="" if is_over else table.get_absolute_url(),
        person_id=user.pk,
        closed=is_over,
    )


def _gather(
    user: User,
    people: Sequence[User],
    terms: TableTerms,
    *,
    bots: int = 0,
    bot_level: str = BotLevel.MEDIUM,
) -> Table:
    with transaction.atomic():
        lock(user, *people)
        if (table := _already_gathering(user, people, terms)) is None:
            table = seating.open_table(
                host=user, terms=terms, bots=bots, bot_level=bot_level, is_private=True
            )
            _call(table, user, people, opened_the_table=True)
            return table
        if table.challenges.filter(challenger=user).exists():
            seated = set(table.seats.values_list("user", flat=True))
            _call(table, user, [other for other in people if other.pk not in seated])
    seating.join(table=table, user=user)
    return table


def _already_gathering(user: User, people: Sequence[User], terms: TableTerms) -> Table | None:
    """Where just this company is expected: by one of them, or by this user on these terms."""
    company = {user.pk, *(person.pk for person in people)}
    seated_at = Challenge.objects.filter(table__status=Status.WAITING, table__seats__user=user)
    own = seated_at.filter(Q(challenger=user) | Q(invited=user)).select_related("table")
    for call in (*waiting.open_challenges([user.pk]), *own):
        table = call.table
        seated = set(table.seats.filter(user__is_bot=False).values_list("user", flat=True))
        called = set(table.challenges.values_list("invited", flat=True))
        if seated | called == company and (call.invited_id == user.pk or table.terms == terms):
            return table
    return None


def _check_may_challenge(user: User, other: User) -> None:
    refuse_if_blocking(user, other)
    choice = (FriendSettings.objects.filter(user=other).first() or FriendSettings()).challengers
    name, choices = {"name": other.shown_name}, FriendSettings.Challengers
    if other == user or not other.is_active or other.is_banned or choice == choices.NOBODY:
        raise Refusal("not_welcome", gettext("%(name)s does not take challenges.") % name)
    if choice == choices.FRIENDS and not other.friendships.filter(friend=user).exists():
        message = gettext("%(name)s takes challenges from friends only.")
        raise Refusal("not_welcome", message % name)


def _call(
    table: Table, user: User, people: Sequence[User], *, opened_the_table: bool = False
) -> None:
    """Or call again, unless the last call is unanswered and still ringing."""
    earlier = table.challenges.filter(invited__in=people)
    ringing = {each.invited_id for each in earlier if each.is_ringing and not each.answer}
    if not (called := [other for other in people if other.pk not in ringing]):
        return
    _check_the_limits(user, called)
    again = {"challenger": user, "answer": "", "called_at": timezone.now(), "calls": F("calls") + 1}
    earlier.filter(invited__in=called).update(**again)
    fields = {"table": table, "challenger": user, "opened_the_table": opened_the_table}
    Challenge.objects.bulk_create(
        [Challenge(invited=other, **fields) for other in called], ignore_conflicts=True
    )
    ids = frozenset(other.pk for other in called)
    for pk in ids:
        take_back([user.pk], about=about_the_no(table.code, pk))
    report(Challenged(table.pk, ids))
    refresh_pages([*table.seats.values_list("user", flat=True), *ids])


def _check_the_limits(user: User, people: Sequence[User]) -> None:
    now = timezone.now()
    today = list(user.challenges_sent.filter(called_at__gt=now - timedelta(days=1)))
    this_hour = sum(each.called_at > now - timedelta(hours=1) for each in today)
    if this_hour + len(people) > CHALLENGES_AN_HOUR:
        message = gettext("You can send %(most)d challenges an hour. Try again later.")
        raise Refusal("rate_limited", message % {"most": CHALLENGES_AN_HOUR})
    in_vain = [each for each in today if each.answer != Challenge.Answer.ACCEPTED]
    for other in people:
        if sum(each.calls for each in in_vain if each.invited_id == other.pk) >= UNACCEPTED_A_DAY:
            message = gettext("You have challenged %(name)s often today. Try again tomorrow.")
            raise Refusal("rate_limited", message % {"name": other.shown_name})
