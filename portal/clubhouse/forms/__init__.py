"""The forms of a club's pages."""

from typing import Any

from django import forms

from portal.refusals import Refusal


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a button's few fields, whose page shows a refusal and not the form."""
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        label = f"{form.fields[field].label}: " if field in form.fields else ""
        raise Refusal("bad_form", f"{label}{errors[0]}")
    return form.cleaned_data
