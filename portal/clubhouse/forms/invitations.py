from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from portal.accounts.fields import AddressField, NewNameField
from portal.clubs.fields import NameField
from portal.clubs.member_list.people import why_not_a_name
from portal.clubs.member_list.sheets import LARGEST_FILE, too_large
from portal.clubs.models.invitations import LONGEST_LISTED_NAME


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("The list"),
        help_text=_("Excel, LibreOffice or CSV. At most 1 MB and 2,000 people."),
        error_messages={"required": _("Choose a file."), "empty": _("This file is empty.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        limit = {"data-largest": LARGEST_FILE, "data-too-large": too_large().message}
        self.fields["file"].widget.attrs |= limit


class OnePersonForm(forms.Form):
    name = NameField(label=_("Name and surname"), max_length=LONGEST_LISTED_NAME)
    address = AddressField(required=False, help_text=_("If they have one."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Or a phone would offer the organiser's own.
        for field in self.fields.values():
            field.widget.attrs["autocomplete"] = "off"

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if why_not := why_not_a_name(name):
            raise forms.ValidationError(why_not)
        return name


class InvitedForm(forms.Form):
    """The whole of signing up, for someone who has an invitation."""

    username = NewNameField()
    password = forms.CharField(
        label=_("Choose a password"),
        help_text=_("At least 8 characters. Write it down, with the name above."),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        name: str = get_adapter().clean_username(self.cleaned_data["username"])
        return name

    def clean_password(self) -> str:
        password: str = get_adapter().clean_password(self.cleaned_data["password"])
        return password
