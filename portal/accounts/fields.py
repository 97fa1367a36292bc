"""Form fields for what people type to say who they are."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from . import guest_names
from .names import LONGEST_NAME, fold, tidy

# Or a phone would turn "èlia" into "Elisa".
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class NewNameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Username"),
            max_length=LONGEST_NAME,
            help_text=_("Others see it. Letters and digits, with no spaces."),
            widget=forms.TextInput(AS_TYPED | {"autocomplete": "username"}),
        )

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class GuestNameField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        typing = {"autocomplete": "given-name", "autocapitalize": "words", "autocorrect": "off"}
        super().__init__(
            label=_("Your name"),
            required=required,
            max_length=guest_names.LONGEST,
            validators=[guest_names.validate],
            error_messages={"required": _("Write your name, so that the others know you.")},
            widget=forms.TextInput(typing),
        )

    def to_python(self, value: Any) -> str:
        return guest_names.as_written(super().to_python(value) or "")


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput(AS_TYPED | {"autocomplete": "email"})
        super().__init__(label=_("Email"), max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return fold(super().to_python(value) or "")
