"""Where the portal steps into allauth's two-factor sign-in."""

from typing import Any

from allauth.core import context
from allauth.mfa.base import forms as prompts
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django import forms

from portal.notices.services import tell

from .models import User


class _WithKeypad(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Recovery codes are digits too.
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class CodeForm(_WithKeypad, prompts.AuthenticateForm):  # type: ignore[misc]
    pass


class CodeAgainForm(_WithKeypad, prompts.ReauthenticateForm):  # type: ignore[misc]
    pass


class SetUpForm(_WithKeypad, ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keeps the key: a phone may reload the page while its owner is in the other app."""
        session = context.request.session
        shown_before = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown_before:
            self.secret = session[SECRET_SESSION_KEY] = shown_before


def is_set_up(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user).exists())


def reset(user: User) -> None:
    """The app and the recovery codes together, since either alone still counts as a factor."""
    Authenticator.objects.filter(user=user).delete()
    tell([user.pk], "second_factor_reset", about="second_factor")
