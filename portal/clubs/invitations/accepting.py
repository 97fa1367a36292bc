"""Answering a personal invitation, with an account or with none yet."""

from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from portal.accounts.models import User, refuse_taken_address
from portal.clubs import access, joining
from portal.clubs.locking import locked, locked_while_open
from portal.clubs.models import Invitation
from portal.refusals import Refusal

from . import departures


class Opened(NamedTuple):
    invitation: Invitation
    key: str

    @property
    def proven_address(self) -> str:
        """Organisers hold the slip's key, so only the mail's may show or vouch for an address."""
        return self.invitation.address if self.key == self.invitation.mail_key else ""

    @property
    def address_has_an_account(self) -> bool:
        try:
            refuse_taken_address(self.proven_address)
        except ValidationError:
            return True
        return False


def open_with(key: str) -> Opened | None:
    found = Invitation.objects.filter(Q(key=key) | Q(mail_key=key), club__closed_at=None)
    invitation = found.select_related("club", "membership").first()
    if invitation and (invitation.membership or invitation.expires_at > timezone.now()):
        return Opened(invitation, key)
    return None


@transaction.atomic
def accept(opened: Opened, user: User) -> None:
    """Someone who is a member already takes its name, and it is off the list of those awaited."""
    club = locked_while_open(opened.invitation.club_id)
    membership = access.membership_of(user, club.pk)
    current = open_with(opened.key)
    if current and membership and current.invitation.membership == membership:
        return
    if current is None or current.invitation.membership:
        raise Refusal("invitation_used", gettext("This invitation has been used or withdrawn."))
    if membership and club.invitations.filter(membership=membership).exists():
        message = gettext("You are a member already, and this invitation is someone else’s.")
        raise Refusal("already_a_member", message)
    # Or a member who was removed could come back with any slip that is lying about.
    turned_away = club.requests.filter(user=user, is_turned_away=True)
    if turned_away.exists():
        raise joining.turned_away()
    membership = membership or joining.admit(club, user)
    club.invitations.filter(pk=current.invitation.pk).update(membership=membership)


@transaction.atomic
def sign_up(opened: Opened, *, name: str, password: str) -> User:
    """The invitation stands in for a confirmed address, so there is no mail to wait for."""
    address = "" if opened.address_has_an_account else opened.proven_address
    try:
        with transaction.atomic():
            user = User.objects.create_user(name, address, password, needs_no_address=not address)
            if address:
                EmailAddress.objects.create(user=user, email=address, primary=True, verified=True)
    except IntegrityError as error:
        raise Refusal("name_taken", gettext("That name is taken.")) from error
    accept(opened, user)
    return user


@transaction.atomic
def decline(opened: Opened) -> None:
    club = locked(opened.invitation.club_id)
    departures.note(unanswered := club.invitations.filter(pk=opened.invitation.pk, membership=None))
    unanswered.delete()
