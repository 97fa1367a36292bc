"""Finding a partner for an event in pairs: by invitation, or by lot at the start.

An invitation to someone who has blocked its sender is stored like any other, and never shown.
"""

from collections.abc import Sequence

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext

from games.scala40.shuffle import Chance
from portal.accounts.models import User
from portal.clubs import access
from portal.refusals import Refusal
from tournaments import notices
from tournaments.announcements import announce
from tournaments.locking import locked
from tournaments.models import Dismissal, Entry, Tournament

from . import registration

INVITATIONS_A_DAY = 10
_A_DAY = 24 * 60 * 60


@transaction.atomic
def invite(
    *, tournament_id: int, user: User, name: str, code: str = "", buy_in_seen: int | None = None
) -> None:
    """Enters whoever invites, if need be. Two who invite each other are a pair."""
    other = _person_called(name)
    entry = _enter(tournament_id, user, code, buy_in_seen)
    if _is_settled(entry, other) or entry.invited_id == other.pk:
        return
    tournament = entry.tournament
    _check_may_invite(tournament, user, other)
    if theirs := tournament.entries.filter(user=other, invited=user).first():
        _pair_on_acceptance(entry, theirs)
        return
    notices.forget_the_invitation(entry)
    entry.invited = other
    entry.save(update_fields=["invited"])
    if tournament.places_taken() > tournament.max_players:
        raise Refusal("full", gettext("There is no place left for a partner who has not entered."))
    _count_an_invitation(entry)
    if not other.has_blocked(user):
        notices.invited(entry)
    announce(tournament.pk)


@transaction.atomic
def accept(
    *, tournament_id: int, user: User, name: str, code: str = "", buy_in_seen: int | None = None
) -> None:
    """Enters whoever accepts, if need be, at their own cost."""
    other = _person_called(name)
    entry = _enter(tournament_id, user, code, buy_in_seen)
    if _is_settled(entry, other):
        return
    if not (theirs := entry.tournament.entries.filter(user=other, invited=user).first()):
        raise Refusal("no_invitation", gettext("That invitation no longer stands."))
    _pair_on_acceptance(entry, theirs)


@transaction.atomic
def decline(*, tournament_id: int, user: User, name: str | None = None) -> None:
    """With no name, every invitation to this event."""
    invitations = locked(tournament_id).entries.filter(invited=user)
    if name is not None:
        invitations = invitations.filter(user=_person_called(name))
    for entry in invitations:
        notices.forget_the_invitation(entry)
        entry.invited = None
        entry.save(update_fields=["invited"])
        notices.declined(entry)
    announce(tournament_id)


def decline_everywhere(user: User) -> None:
    events = Entry.objects.filter(invited=user).values_list("tournament", flat=True)
    for pk in sorted(set(events)):
        decline(tournament_id=pk, user=user)


@transaction.atomic
def ask_for_the_lot(
    *, tournament_id: int, user: User, code: str = "", buy_in_seen: int | None = None
) -> None:
    """It matters only if they have no partner at the start, so an invitation stands."""
    entry = _enter(tournament_id, user, code, buy_in_seen)
    entry.wants_lot = True
    entry.save(update_fields=["wants_lot"])
    announce(tournament_id)


def left_without_one(present: Sequence[Entry]) -> dict[Entry, Dismissal.Reason]:
    """Who would not play if it started with just these, who are in the order of entering."""
    ids = {entry.pk for entry in present}
    alone = [entry for entry in present if entry.partner_id not in ids]
    left_out = {entry: Dismissal.Reason.NO_PARTNER for entry in alone if not entry.wants_lot}
    in_the_lot = [entry for entry in alone if entry.wants_lot]
    if len(in_the_lot) % 2:
        left_out[in_the_lot[-1]] = Dismissal.Reason.ODD_ONE_OUT
    return left_out


def draw_the_lot(tournament: Tournament) -> None:
    """The caller holds the row, and has left an even number of them."""
    alone = Chance.of(tournament.seed).shuffled(tournament.entries.filter(partner=None), "partners")
    for one, other in zip(alone[0::2], alone[1::2], strict=True):
        _pair(one, other)
        notices.paired(one, other, by_lot=True)
        notices.paired(other, one, by_lot=True)


def _person_called(name: str) -> User:
    if not name.strip():
        raise Refusal("no_name", gettext("Write your partner’s name."))
    if (other := User.objects.person_called(name)) is None or other.is_guest:
        message = gettext(
            "No account is called %(name)s. Check how your partner’s name is written on this site."
        )
        raise Refusal("no_such_player", message % {"name": name[:40]})
    return other


def _enter(tournament_id: int, user: User, code: str, buy_in_seen: int | None) -> Entry:
    tournament = locked(tournament_id)
    if not tournament.pairs:
        raise Refusal("not_in_pairs", gettext("This tournament is not played in pairs."))
    if closed := registration.why_closed(tournament):
        raise Refusal("entries_closed", closed)
    return registration.enter(
        tournament_id=tournament_id, user=user, code=code, buy_in_seen=buy_in_seen, wants_lot=False
    )


def _is_settled(entry: Entry, other: User) -> bool:
    if entry.partner and entry.partner.user_id != other.pk:
        message = gettext("You have a partner already. To change, withdraw and enter again.")
        raise Refusal("has_a_partner", message)
    return entry.partner is not None


def _check_may_invite(tournament: Tournament, user: User, other: User) -> None:
    name = {"name": other.shown_name}
    if other == user:
        raise Refusal("no_name", gettext("That is your own name. Write your partner’s."))
    if user.has_blocked(other):
        raise Refusal("blocked", gettext("You have blocked %(name)s.") % name)
    if other.is_banned:
        raise Refusal("not_welcome", gettext("%(name)s cannot be invited.") % name)
    if tournament.private_to and not access.membership_of(other, tournament.private_to):
        raise Refusal("not_welcome", gettext("%(name)s is not a member of this club.") % name)
    if tournament.entries.filter(user=other, partner__isnull=False).exists():
        raise Refusal("has_a_partner", gettext("%(name)s has a partner already.") % name)


def _count_an_invitation(entry: Entry) -> None:
    key = f"partners-invited:{entry.tournament_id}:{entry.user_id}"
    if (sent := cache.get(key, 0)) >= INVITATIONS_A_DAY:
        message = gettext("You can send %(most)d invitations a day for one tournament.")
        raise Refusal("rate_limited", message % {"most": INVITATIONS_A_DAY})
    cache.set(key, sent + 1, _A_DAY)


def _pair_on_acceptance(accepting: Entry, inviting: Entry) -> None:
    _pair(accepting, inviting)
    notices.paired(inviting, accepting, by_lot=False)
    for entry in (accepting, inviting):
        decline(tournament_id=entry.tournament_id, user=entry.user)


def _pair(one: Entry, other: Entry) -> None:
    for entry, partner in ((one, other), (other, one)):
        notices.forget_the_invitation(entry)
        entry.partner, entry.invited = partner, None
        entry.save(update_fields=["partner", "invited"])
