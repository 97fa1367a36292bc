"""Why a mail about an account did not go, in words for the person who is waiting for it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from smtplib import SMTPDataError, SMTPRecipientsRefused

from allauth.core import ratelimit
from django.http import HttpRequest
from django.utils.translation import gettext

logger = logging.getLogger(__name__)

# SMTP's permanent refusals, but for 530, which says that the portal itself has not signed in.
_REFUSALS = set(range(500, 600)) - {530}


class MailNotSent(Exception):
    """Its text is for the player."""

    status = 503


class AddressRefused(MailNotSent):
    status = 400


@contextmanager
def explaining_failure(request: HttpRequest, address: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # allauth counted the mail before trying it, and would hold back the next one.
        ratelimit.clear(request, action="confirm_email", key=address)
        if _reply_code(error) in _REFUSALS:
            logger.warning("The mail server refused a mail: %s", error)
            refusal = gettext(
                "The mail server refused to deliver to %(address)s. Check how it is spelt."
            )
            raise AddressRefused(refusal % {"address": address}) from error
        logger.error("Cannot use SCALA40_MAIL_URL: %s", error)
        outage = gettext("The mail could not be sent. Try again in a few minutes.")
        raise MailNotSent(outage) from error


def why_no_link_yet(request: HttpRequest, address: str) -> str:
    """Empty if a link to confirm it can go now. Otherwise allauth sends none, and says nothing."""
    if ratelimit.consume(request, action="confirm_email", key=address, dry_run=True):
        return ""
    return gettext(
        "A mail went to %(address)s in the last three minutes, so no other was sent. "
        "Look for that one, or try again later."
    ) % {"address": address}


def _reply_code(error: OSError) -> int | None:
    if isinstance(error, SMTPRecipientsRefused):
        return min(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, SMTPDataError) else None
