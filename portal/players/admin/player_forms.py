"""Adding and editing a player, under the rules of the site's own sign-up."""

from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.forms import AdminPasswordChangeForm, BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from portal.accounts import names
from portal.accounts.fields import AddressField, NewNameField
from portal.accounts.models import User, refuse_taken_address, refuse_taken_name

_NEEDED_TO_APPOINT = ("is_active", "is_staff", "is_superuser")
_LOCK_OUT = _("This is the only superuser. Appoint another first.")


class _PlayerForm(forms.ModelForm[User]):
    username = NewNameField()
    email = AddressField()

    @property
    def has_new_address(self) -> bool:
        """Also if the address shown here is not the one that they sign in with."""
        primary = EmailAddress.objects.filter(user=self.instance.pk, primary=True)
        is_out_of_step = self.instance.email and primary.exclude(email=self.instance.email).exists()
        return bool("email" in self.changed_data or is_out_of_step)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        for validate in names.VALIDATORS:
            validate(name)
        refuse_taken_name(name, besides=self.instance.pk)
        return name

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if address != self.instance.email:
            refuse_taken_address(address, besides=self.instance.pk)
        return address


class AddPlayerForm(_PlayerForm, BaseUserCreationForm[User]):
    pass


class ChangePlayerForm(_PlayerForm):
    email = AddressField(help_text=_("A new address replaces all that the player has."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Whoever may only look gets a form without fields.
        if "email" in self.fields:
            self.fields["email"].required = bool(self.instance.email)
        if self.data.get("username") == self.instance.username:
            # Left alone, a name passes as it is, whatever the rules were when it was chosen.
            self.fields["username"] = forms.CharField(label=_("Username"))

    def clean_username(self) -> str:
        is_kept = self.cleaned_data["username"] == self.instance.username
        return self.instance.username if is_kept else super().clean_username()

    def clean(self) -> None:
        super().clean()
        if not all(self.cleaned_data.get(box) for box in _NEEDED_TO_APPOINT):
            # Locked until the save, or two superusers could each count on the other.
            list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update())
            if User.objects.is_last_superuser(self.instance):
                self.add_error(None, _LOCK_OUT)


class PlayerPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean_usable_password(self) -> str:
        choice: str = self.cleaned_data["usable_password"]
        if choice == "false" and User.objects.is_last_superuser(self.user):
            raise forms.ValidationError(_LOCK_OUT)
        return choice
