"""For a player who has lost both the authenticator app and the recovery codes."""

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from portal.accounts import second_factor
from portal.accounts.models import User
from portal.admin_tools.staff_actions import StaffAction


def _objection(request: HttpRequest, user: User) -> str | None:
    if user.is_staff and not request.user.is_superuser:
        return gettext("Only a superuser can reset the second factor of staff.")
    return None


RESET_SECOND_FACTOR = StaffAction(
    "reset-second-factor",
    _("Reset the second factor"),
    _(
        "The authenticator app and the recovery codes stop working, and the password alone signs "
        "in. First make sure that it is really the player who asks."
    ),
    "mfa.delete_authenticator",
    lambda request, user, data: second_factor.reset(user),
    is_offered=second_factor.is_set_up,
    objection=_objection,
)
