"""Tournaments and series in admin."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.house_rules import HouseRulesField
from portal.staff_actions import WithStaffActions
from tournaments.announcements import announce
from tournaments.models import EventTerms, Series, Tournament
from tournaments.results import locked
from tournaments.selectors import with_field

from .actions import TOURNAMENT_ACTIONS
from .ownership import directs_everything, own_only

_FORMAT = ["format", "table_size", "advancing", "swiss_rounds", "is_seeded"]
_MATCH = ["mode", "target", "clock", "house_rules"]
_FIELD = ["min_players", "max_players", "registration_hours", "check_in_minutes", "entry_code"]
_PACE = ["wait_seconds", "round_minutes", "break_seconds"]
_CHIPS = ["buy_in", "guarantee", "prize_split", "percentages", "is_practice"]
# What entrants agreed to when they entered.
_AGREED = [
    *_FORMAT,
    *_MATCH,
    *_CHIPS,
    "starts_at",
    "min_players",
    "max_players",
    "check_in_minutes",
]


def _fieldsets(*first: str) -> Any:
    return [
        (None, {"fields": ["name", *first, "director"]}),
        (_("Format"), {"fields": _FORMAT}),
        (_("Matches"), {"fields": _MATCH}),
        (_("Entries"), {"fields": _FIELD}),
        (_("Chips"), {"fields": [*_CHIPS, "prize_preview"]}),
        (_("Timing"), {"fields": _PACE}),
    ]


class EventAdmin(admin.ModelAdmin[Any]):
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return own_only(super().get_queryset(request), request, "director")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["prize_preview"] + ["director"] * (not directs_everything(request))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not (change or obj.director_id):
            obj.director = request.user
        super().save_model(request, obj, form, change)

    @admin.display(description=_("Prize preview"))
    def prize_preview(self, terms: EventTerms) -> str:
        if terms.pk is None or list(terms.faults()):
            return gettext("Choose “Save and continue editing” to see it.")
        fields = sorted({terms.min_players, terms.max_players})
        lines = (
            (
                gettext("%(seats)s players") % {"seats": field},
                " · ".join(map(str, terms.prize_table(field))) or "–",
            )
            for field in fields
        )
        return format_html_join("", "<div>{}: {}</div>", lines)


class TournamentForm(forms.ModelForm[Tournament]):
    house_rules = HouseRulesField()

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if starts_at and "starts_at" in self.changed_data and starts_at <= timezone.now():
            raise forms.ValidationError(gettext("The start is in the past."))
        return starts_at


@admin.register(Tournament)
class TournamentAdmin(EventAdmin, WithStaffActions):
    form = TournamentForm
    list_display = ["name", "status", "starts_at", "format", "entrants", "max_players", "buy_in"]
    list_filter = ["status", "format", "is_practice"]
    fieldsets = _fieldsets("status", "starts_at", "links")
    staff_actions = TOURNAMENT_ACTIONS
    change_form_template = "admin/tournaments/tournament.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return with_field(super().get_queryset(request))

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        tournament = super().get_object(request, object_id, from_field)
        # Saving under the lock cannot undo a start, nor change terms as someone pays.
        is_saving = request.method == "POST" and request.path.endswith("/change/")
        return locked(tournament.pk) if tournament and is_saving else tournament

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if tournament := context.get("original"):
            context["entries"] = tournament.entries.select_related("user").order_by("place", "pk")
        return super().render_change_form(request, context, *args, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        copy = request.GET.get("copy", "")
        original = super().get_object(request, copy) if copy else None
        return original.terms() if original else {}

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        is_bound = obj and (obj.status != Tournament.Status.OPEN or obj.entries.exists())
        return [
            *super().get_readonly_fields(request, obj),
            "status",
            "links",
            *(_AGREED if is_bound else ()),
        ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        announce(obj.pk)

    @admin.display(description=_("entrants"), ordering="field")
    def entrants(self, tournament: Any) -> int:
        return int(tournament.field)

    @admin.display(description=_("More"))
    def links(self, tournament: Tournament) -> str:
        if tournament.pk is None:
            return "–"
        return format_html(
            '<a href="{}?tournament={}">{}</a> · <a href="{}?copy={}">{}</a>',
            reverse("admin:tournaments_pairing_changelist"),
            tournament.pk,
            gettext("Tables and results"),
            reverse("admin:tournaments_tournament_add"),
            tournament.pk,
            gettext("Copy as a new tournament"),
        )


class SeriesForm(forms.ModelForm[Series]):
    house_rules = HouseRulesField()
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=WEEKDAYS.items(), coerce=int, widget=forms.CheckboxSelectMultiple
    )


@admin.register(Series)
class SeriesAdmin(EventAdmin):
    form = SeriesForm
    list_display = ["name", "at", "zone", "format", "buy_in", "is_active"]
    fieldsets = _fieldsets("weekdays", "at", "zone", "is_active")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # The time for which it was switched off is not made up for.
        obj.planned_until = max(obj.planned_until, timezone.now())
        super().save_model(request, obj, form, change)
        if change:
            messages.info(request, gettext("Events that are already listed keep their own terms."))
