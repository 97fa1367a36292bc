"""Becoming a member, which is always one's own act, and ceasing to be one."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.realtime.facts import report
from portal.realtime.publish import check_access_again
from portal.refusals import AlreadyDone, Refusal

from . import access, limits, telling
from .facts import MemberLeft
from .invitations import departures
from .locking import locked, locked_while_open
from .models import Club, Membership


@transaction.atomic
def join(club_id: int, user: User, *, has_the_link: bool = False) -> None:
    """Or ask to, where an organiser decides."""
    club = locked_while_open(club_id)
    if access.membership_of(user, club_id):
        return
    request = club.requests.filter(user=user).first()
    if request and request.is_turned_away:
        raise turned_away()
    if has_the_link or club.admission == Club.Admission.OPEN:
        _check_has_room(club)
        admit(club, user)
    elif club.admission != Club.Admission.REQUEST:
        raise Refusal("needs_invitation", gettext("This club can be joined only by invitation."))
    elif not request:
        limits.check_may_join_another(user)
        club.requests.create(user=user)
        organisers = access.organisers_of(club).values_list("user", flat=True)
        link = reverse("club_members", args=[club.slug])
        telling.notify(club, organisers, "club_requests", "requests", link=link)


def turned_away() -> Refusal:
    message = gettext("The organisers have not let you in. Only they can change that.")
    return Refusal("turned_away", message)


def admit(club: Club, user: User, *, by: User | None = None) -> Membership:
    """The caller holds the club's row, and has the person's consent."""
    had_asked = _drop_request(club, user)
    if not had_asked:
        limits.check_may_join_another(user)
    membership = club.memberships.create(user=user)
    if by:
        telling.log(club.pk, by, "admitted", person=user)
    else:
        telling.log(club.pk, user, "joined")
    return membership


@transaction.atomic
def answer(club_id: int, user: User, *, by: User, is_welcome: bool) -> None:
    club = locked_while_open(club_id)
    waiting = club.requests.filter(user=user, is_turned_away=False)
    if not waiting.exists():
        raise AlreadyDone(gettext("That request has been answered or withdrawn already."))
    if is_welcome:
        _check_has_room(club)
        admit(club, user, by=by)
        telling.notify(club, [user.pk], "club_admitted", "role", link=club.get_absolute_url())
    else:
        waiting.update(is_turned_away=True)
        _stop_calling_the_organisers(club)
        telling.log(club.pk, by, "turned_away", person=user)
        telling.notify(club, [user.pk], "club_turned_away", "role", link="")


@transaction.atomic
def allow_back(club_id: int, user: User, *, by: User) -> None:
    """They may join, or ask, like anyone else."""
    if locked_while_open(club_id).requests.filter(user=user, is_turned_away=True).delete()[0]:
        telling.log(club_id, by, "allowed_back", person=user)


@transaction.atomic
def leave(club_id: int, user: User) -> None:
    """Or take back a request to join."""
    club = locked(club_id)
    if (membership := access.membership_of(user, club_id)) is None:
        if club.requests.filter(user=user, is_turned_away=False).exists():
            _drop_request(club, user)
        return
    if membership.owns and not club.closed_at:
        raise Refusal("is_owner", gettext("Hand the club on to someone else first."))
    departures.note(club.invitations.filter(membership=membership))
    end(membership)
    telling.log(club_id, user, "left")


@transaction.atomic
def remove(club_id: int, user: User, *, by: User | None) -> None:
    """An organiser removes members, and the owner organisers too."""
    club = locked_while_open(club_id)
    if (membership := access.membership_of(user, club_id)) is None:
        raise AlreadyDone(gettext("%(name)s is not a member.") % {"name": user})
    if membership.owns:
        raise Refusal("is_owner", gettext("Hand the club on to someone else first."))
    remover = by and access.membership_of(by, club_id)
    if by and membership.organises and not (remover and remover.owns):
        raise Refusal("not_owner", gettext("Only the club’s owner can do that."))
    departures.note(club.invitations.filter(membership=membership))
    end(membership)
    club.requests.create(user=user, is_turned_away=True)
    telling.log(club_id, by, "removed", person=user)
    telling.notify(club, [user.pk], "club_removed", "role", link="")


def end(membership: Membership) -> None:
    """Their line on the club's list goes with it."""
    membership.delete()
    report(MemberLeft(membership.club_id, membership.user))
    telling.withdraw_notices_from(membership.club, membership.user_id)
    check_access_again(membership.user_id)


def _check_has_room(club: Club) -> None:
    if limits.room_in(club) <= 0:
        message = gettext("This club is full: it has %(most)d members and invitations.")
        raise Refusal("club_full", message % {"most": limits.MOST_PEOPLE})


def _drop_request(club: Club, user: User) -> bool:
    had_asked = club.requests.filter(user=user, is_turned_away=False).exists()
    club.requests.filter(user=user).delete()
    if had_asked:
        _stop_calling_the_organisers(club)
    return had_asked


def _stop_calling_the_organisers(club: Club) -> None:
    if not club.requests.filter(is_turned_away=False).exists():
        telling.withdraw_notice(club, "requests")
