from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import HouseRulesField
from tournaments.models import Series

from .events import EventAdmin, fieldsets_with


class SeriesForm(forms.ModelForm[Series]):
    house_rules = HouseRulesField()
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=WEEKDAYS.items(), coerce=int, widget=forms.CheckboxSelectMultiple
    )


@admin.register(Series)
class SeriesAdmin(EventAdmin):
    form = SeriesForm
    list_display = ["name", "at", "zone", "format", "buy_in", "is_active"]
    fieldsets = fieldsets_with("weekdays", "at", "zone", "is_active")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # The time for which it was switched off is not made up for.
        obj.planned_until = max(obj.planned_until, timezone.now())
        super().save_model(request, obj, form, change)
        if change:
            messages.info(request, gettext("Events that are already listed keep their own terms."))
