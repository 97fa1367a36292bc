from typing import Any

from django import forms

from portal.accounts.names import tidy


class NameField(forms.CharField):
    """One line, as it reads on a screen: of a club, a league, an evening or a listed person."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")
