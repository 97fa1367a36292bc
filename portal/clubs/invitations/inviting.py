"""Setting a list beside the club's own, and adding only those who are new. It reads no account."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.clubs import limits, telling
from portal.clubs.locking import locked_while_open
from portal.clubs.member_list.people import name_key
from portal.clubs.models import Club, Invitation
from portal.clubs.models.clubs import new_key
from portal.refusals import Refusal

from . import departures, expiry


class Listed(NamedTuple):
    name: str
    address: str


class Fate(StrEnum):
    NEW = "new"
    KNOWN = "known"
    # Invited and yet to answer, and now the list has an address for them, or another.
    NEW_ADDRESS = "new_address"
    GONE = "gone"


class Match(NamedTuple):
    fate: Fate
    invitation: Invitation | None = None
    # Only the address is the same: another spelling, or else a spouse.
    has_another_name: bool = False


# Tried in this order, so that a namesake or a spouse never takes the line of a closer match.
_LIKENESSES: tuple[Callable[[Listed | Invitation], Hashable], ...] = (
    lambda person: (name_key(person.name), person.address),
    lambda person: name_key(person.name),
    lambda person: person.address,
)


def compare(club: Club, people: Sequence[Listed]) -> list[Match]:
    accepted = club.invitations.filter(membership__isnull=False)
    unmatched = {each.pk: each for each in accepted | expiry.unanswered().filter(club=club)}
    found: dict[int, Invitation] = {}
    for likeness in _LIKENESSES:
        alike = defaultdict(list)
        for invitation in unmatched.values():
            alike[likeness(invitation)].append(invitation)
        for line, person in enumerate(people):
            if line not in found and (mark := likeness(person)) and alike[mark]:
                found[line] = unmatched.pop(alike[mark].pop(0).pk)
    gone = set(club.departures.values_list("name_digest", flat=True))
    return [_match(person, found.get(line), gone) for line, person in enumerate(people)]


def _match(person: Listed, known: Invitation | None, gone: set[str]) -> Match:
    if known is None:
        return Match(Fate.GONE if departures.digest(person.name) in gone else Fate.NEW)
    is_corrected = not known.membership_id and person.address not in ("", known.address)
    has_another_name = name_key(known.name) != name_key(person.name)
    return Match(Fate.NEW_ADDRESS if is_corrected else Fate.KNOWN, known, has_another_name)


@transaction.atomic
def invite_one(club_id: int, person: Listed, *, by: User) -> list[Match]:
    """By hand. It may be someone who has gone, but takes nobody else's line."""
    club = locked_while_open(club_id)
    [(fate, known, has_another_name)] = compare(club, [person])
    if known and has_another_name:
        message = gettext("%(name)s has that address. Leave it empty, and use the slip.")
        raise Refusal("address_shared", message % {"name": known.name})
    if known and (fate is Fate.KNOWN or known.address):
        message = gettext(
            "%(name)s is on the club’s list already. For a namesake, add something to the name. "
            "To change an address, withdraw the invitation first."
        )
        raise Refusal("name_shared", message % {"name": known.name})
    club.departures.filter(name_digest=departures.digest(person.name)).delete()
    return invite(club_id, [person], by=by)


def check_room_for(club: Club, matches: Sequence[Match]) -> None:
    new, room = sum(match.fate is Fate.NEW for match in matches), limits.room_in(club)
    if new > room:
        message = gettext(
            "A club holds %(most)d people, members and invited. "
            "This would add %(new)d, and there is room for %(room)d."
        )
        figures = {"most": limits.MOST_PEOPLE, "new": new, "room": max(0, room)}
        raise Refusal("club_full", message % figures)


@transaction.atomic
def invite(club_id: int, people: Sequence[Listed], *, by: User) -> list[Match]:
    club = locked_while_open(club_id)
    check_room_for(club, matches := compare(club, people))
    new = []
    for person, (fate, invitation, _) in zip(people, matches, strict=True):
        if fate is Fate.NEW:
            new.append(Invitation(club=club, name=person.name, address=person.address, supplier=by))
        elif fate is Fate.NEW_ADDRESS and invitation:
            _readdress(invitation, person.address, by)
    Invitation.objects.bulk_create(new, batch_size=200)
    if new:
        telling.log(club_id, by, "invited", count=len(new))
    if corrected := sum(match.fate is Fate.NEW_ADDRESS for match in matches):
        telling.log(club_id, by, "readdressed", count=corrected)
    return matches


def _readdress(invitation: Invitation, address: str, by: User) -> None:
    """The link that went to the old address must not vouch for the new one."""
    invitation.mails.update(invitation=None, due_at=None)
    invitation.address, invitation.mail_key, invitation.mail = address, new_key(), ""
    invitation.supplier = by
    invitation.save(update_fields=["address", "mail_key", "mail", "supplier"])


@transaction.atomic
def withdraw(club_id: int, invitation_ids: Sequence[int] | None, *, by: User) -> None:
    """With no ids, all that are unanswered."""
    waiting = locked_while_open(club_id).invitations.filter(membership=None)
    chosen = waiting if invitation_ids is None else waiting.filter(pk__in=invitation_ids)
    if count := chosen.count():
        chosen.delete()
        telling.log(club_id, by, "invitations_withdrawn", count=count)
