"""The wait for the link that confirms an address, during which the address can be corrected."""

import time
from typing import NamedTuple

from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from . import addresses, mail
from .models import User, refuse_taken_address

# Whoever is at this browser can redirect the account's mail, so not for long.
_CORRECTABLE_SECONDS = 60 * 60
_KEY = "awaited_link"


class Wait(NamedTuple):
    address: str
    # Why the latest mail did not go.
    trouble: str
    # Nobody, after a sign-up with an address that is taken, which must look like any other.
    user_id: int | None
    password_mark: str
    since: float

    @property
    def user(self) -> User | None:
        user = User.objects.filter(pk=self.user_id or 0).first()
        return user if user and user.get_session_auth_hash() == self.password_mark else None


def current(request: HttpRequest) -> Wait | None:
    if _KEY not in request.session:
        return None
    wait = Wait(*request.session[_KEY])
    is_over = wait.user_id and (not (user := wait.user) or has_verified_email(user))
    return None if is_over or time.time() - wait.since > _CORRECTABLE_SECONDS else wait


def begin(request: HttpRequest, user: User | None, address: str) -> None:
    """An outage is raised. An account that has no address yet is asked for one."""
    mark = user.get_session_auth_hash() if user else ""
    wait = Wait(address, "", user.pk if user else None, mark, time.time())
    try:
        trouble = _send(request, user, address) if address else ""
    except mail.AddressRefused as refusal:
        trouble = str(refusal)
    request.session[_KEY] = wait._replace(trouble=trouble)


def send_again(request: HttpRequest, wait: Wait, address: str) -> None:
    try:
        trouble = _send(request, _owner_after_correcting(wait, address), address)
    except mail.MailNotSent as failure:
        trouble = str(failure)
    request.session[_KEY] = wait._replace(address=address, trouble=trouble)


def _owner_after_correcting(wait: Wait, address: str) -> User | None:
    """Nobody if the address is another player's, who is mailed just as after a sign-up."""
    if not (user := wait.user):
        return None
    if not EmailAddress.objects.filter(user=user, email=address).exists():
        try:
            refuse_taken_address(address, besides=user.pk)
        except ValidationError:
            return None
        addresses.replace(user, address)
    return user


def _send(request: HttpRequest, user: User | None, address: str) -> str:
    if trouble := mail.why_no_link_yet(request, address):
        return trouble
    if user:
        row = EmailAddress.objects.get_or_create(user=user, email=address)[0]
    else:
        row = EmailAddress(email=address)
    send_verification_email_to_address(request, row, signup=not (user and user.last_login))
    return ""
