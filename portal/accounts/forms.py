"""Forms that take a name or an address, most of them allauth's."""

from typing import Any

from allauth.account import forms as account
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.manage_email import email_already_exists
from allauth.account.models import EmailAddress
from allauth.socialaccount import forms as social
from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from . import errands, unconfirmed
from .fields import AS_TYPED, AddressField, GuestNameField, NewNameField
from .models import User
from .names import fold


def _use_own_fields(form: forms.Form) -> None:
    """After allauth's constructor, which would allow as long a name as the column does."""
    form.fields.update(username=NewNameField(), email=AddressField())


class SignUpForm(account.SignupForm):  # type: ignore[misc]
    # An earlier sign-up under this name that came to nothing, and that this one replaces.
    earlier: User | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _use_own_fields(self)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        self.earlier = unconfirmed.giving_way(name, self.data.get("password1", ""))
        get_adapter().clean_username(name, shallow=bool(self.earlier))
        return name

    def validate_unique_email(self, value: str) -> str:
        self.account_already_exists = email_already_exists(value, user=self.earlier)[1]
        return value

    def save(self, request: HttpRequest) -> User:
        if not self.earlier:
            return super().save(request)  # type: ignore[no-any-return]
        name, address, password = (self.cleaned_data[f] for f in ("username", "email", "password1"))
        return unconfirmed.start_again(self.earlier, name=name, address=address, password=password)


class GoogleSignUpForm(social.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _use_own_fields(self)


class SignInForm(account.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= AS_TYPED
        reset = errands.leading_on(self.request, reverse("account_reset_password"))
        self.fields["password"].help_text = format_html(
            '<a href="{}">{}</a>', reset, gettext("Forgot your password?")
        )

    def clean_login(self) -> str:
        # A name stays as typed, since its spelling chooses between two that fold together.
        login: str = self.cleaned_data["login"]
        if "@" in fold(login):
            return fold(login)
        # A club's invitation offers the name “Ugo.Rossi” to Ugo Rossi.
        dotted = ".".join(login.split())
        return login if dotted == login or User.objects.called(login) else dotted


class ResetPasswordForm(account.ResetPasswordForm):  # type: ignore[misc]
    email = AddressField()


class AddAddressForm(account.AddEmailForm):  # type: ignore[misc]
    email = AddressField()


class RequestCodeForm(account.RequestLoginCodeForm):  # type: ignore[misc]
    email = AddressField()
    _user: User | None

    def clean_email(self) -> str:
        """Anyone can sign up with an address, and would share that account with its owner."""
        address: str = super().clean_email()
        if not EmailAddress.objects.filter(user=self._user, email=address, verified=True).exists():
            self._user = None
        return address


class MailedCodeForm(account.ConfirmLoginCodeForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class GuestNameForm(forms.Form):
    name = GuestNameField()


class SendAgainForm(forms.Form):
    email = AddressField()


class PlayerNameField(forms.CharField):
    """A typed name, cleaned to the person who has it. A list of everyone would be too long."""

    def __init__(self) -> None:
        super().__init__(label=_("Player"), widget=forms.TextInput(AS_TYPED))

    def clean(self, value: Any) -> User:
        name = super().clean(value)
        if user := User.objects.person_called(name):
            return user
        raise forms.ValidationError(gettext("Nobody is called %(name)s.") % {"name": name})
