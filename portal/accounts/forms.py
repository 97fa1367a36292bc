from typing import Any

from allauth.account.forms import SignupForm
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .models import User


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Others see it. Letters and digits, with no spaces.")


class PlayerNameField(forms.CharField):
    """A typed name, cleaned to the person who has it. A list of everyone would be too long."""

    def __init__(self) -> None:
        super().__init__(label=_("Player"))

    def clean(self, value: Any) -> User:
        name = super().clean(value)
        if user := User.objects.filter(username__iexact=name, is_bot=False, is_active=True).first():
            return user
        raise forms.ValidationError(gettext("Nobody is called %(name)s.") % {"name": name})
