from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import HouseRulesField
from tournaments.models import Series, Tournament
from tournaments.series import pass_on_changes

from .events import EventAdmin, fieldsets_with


class SeriesForm(forms.ModelForm[Series]):
    house_rules = HouseRulesField()
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=WEEKDAYS.items(), coerce=int, widget=forms.CheckboxSelectMultiple
    )


@admin.register(Series)
class SeriesAdmin(EventAdmin):
    form = SeriesForm
    list_display = ["name", "days", "at", "format", "buy_in", "is_active"]
    fieldsets = fieldsets_with("weekdays", "at", "zone", "is_active", "coming")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), "coming"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        for event in pass_on_changes(obj, form.changed_data) if form.has_changed() else ():
            warning = gettext(
                "Players have entered {}, so it stays open on its own terms and entry code."
            )
            messages.warning(request, format_html(warning, _link(event)))
        if "is_active" in form.changed_data and not obj.is_active:
            messages.info(request, gettext("Listed events that nobody had entered are cancelled."))

    @admin.display(description=_("Days"))
    def days(self, series: Series) -> str:
        return ", ".join(str(WEEKDAYS[day]) for day in series.weekdays)

    @admin.display(description=_("Next tournaments"))
    def coming(self, series: Series) -> str:
        events = Tournament.objects.filter(series=series.pk or 0, starts_at__gt=timezone.now())
        lines = ((_link(e), e.get_status_display()) for e in events.order_by("starts_at"))
        return format_html_join("", "<div>{}: {}</div>", lines) or "–"


def _link(event: Tournament) -> str:
    address = reverse("admin:tournaments_tournament_change", args=[event.pk])
    start = date_format(timezone.localtime(event.starts_at), "l j F, H:i")
    return format_html('<a href="{}">{}</a>', address, start)
