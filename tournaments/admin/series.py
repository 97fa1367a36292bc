from hashlib import sha256
from typing import Any
from zoneinfo import ZoneInfo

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

from tournaments.lifecycle.series import listed
from tournaments.lifecycle.series_changes import Reach, pass_on_changes
from tournaments.lifecycle.series_preview import Fate, Line, outcomes
from tournaments.models import Series, Tournament

from .events import EventAdmin, EventForm, fieldsets_with, log_for_its_club


class SeriesForm(EventForm):
    """A change that bears on listed events comes back with what it would do, to be confirmed."""

    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=WEEKDAYS.items(), coerce=int, widget=forms.CheckboxSelectMultiple
    )
    reach = Reach.AT_ONCE
    # While it asks: each answer's value, its label, and the calendar that it would leave.
    options: tuple[tuple[str, str, list[Line]], ...] = ()

    @property
    def changed_terms(self) -> set[str]:
        return {*self.changed_data, *(["guarantor"] if self.has_new_guarantor else [])}

    @property
    def old_days(self) -> list[int]:
        return list(self.initial.get("weekdays", []))

    def check_new_terms(self, terms: Any) -> None:
        super().check_new_terms(terms)
        if self.errors or terms.pk is None or self.changed_terms <= {"director"}:
            return
        ways = outcomes(terms, self.changed_terms, old_days=self.old_days)
        # An answer holds for what was shown: not if the form or the entrants have changed since.
        answers = {_answer(reach, lines): reach for reach, lines in ways.items()}
        if chosen := answers.get(self.data.get("reach", "")):
            self.reach = chosen
        elif self._must_ask(ways):
            self.options = tuple((key, str(way.label), ways[way]) for key, way in answers.items())
            self.add_error(None, gettext("Nothing is saved yet. Choose what should happen."))

    def _must_ask(self, ways: dict[Reach, list[Line]]) -> bool:
        fates = {line.fate for line in ways[Reach.AT_ONCE]}
        if "previews" in self.data:
            return len(ways) > 1 or Fate.ENTERED in fates
        # A program that posts the bare form is stopped only by what it can hardly have meant.
        is_overtaken = Fate.CANCELLED in fates and not {"at", "zone"}.isdisjoint(self.changed_data)
        return is_overtaken or Reach.SPARING in ways


def _answer(reach: Reach, lines: list[Line]) -> str:
    return f"{reach.value}-{sha256(repr(lines).encode()).hexdigest()[:12]}"


@admin.register(Series)
class SeriesAdmin(EventAdmin):
    form = SeriesForm
    list_display = ["name", "days", "at", "zone", "format", "buy_in", "is_active", "club"]
    list_select_related = ["club"]
    fieldsets = fieldsets_with("weekdays", "at", "zone", "is_active", "coming")
    change_form_template = "admin/tournaments/series.html"

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), "coming"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not form.has_changed():
            return
        log_for_its_club(obj)
        pass_on_changes(obj, form.changed_terms, old_days=form.old_days, reach=form.reach)
        if form.changed_terms != {"director"}:
            for event in listed(obj).exclude(entries=None):
                warning = gettext(
                    "Players have entered {}, so it stays open on its own terms and entry code."
                )
                messages.warning(request, format_html(warning, _link(event, obj)))

    @admin.display(description=_("Days"))
    def days(self, series: Series) -> str:
        return ", ".join(str(WEEKDAYS[day]) for day in series.weekdays)

    @admin.display(description=_("Next tournaments"))
    def coming(self, series: Series) -> str:
        events = Tournament.objects.filter(series=series.pk or 0, starts_at__gt=timezone.now())
        lines = ((_link(e, series), e.get_status_display()) for e in events.order_by("starts_at"))
        return format_html_join("", "<div>{}: {}</div>", lines) or "–"


def _link(event: Tournament, series: Series) -> str:
    address = reverse("admin:tournaments_tournament_change", args=[event.pk])
    start = timezone.localtime(event.starts_at, ZoneInfo(series.zone))
    return format_html('<a href="{}">{}</a>', address, date_format(start, "l j F, H:i T"))
