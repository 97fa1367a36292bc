"""Form fields for what people type to say who they are."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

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


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput(AS_TYPED | {"autocomplete": "email"})
        super().__init__(label=_("Email"), max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return fold(super().to_python(value) or "")
