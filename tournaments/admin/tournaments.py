from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import HouseRulesField
from portal.staff_actions import WithStaffActions
from tournaments.announcements import announce
from tournaments.models import Tournament
from tournaments.results import locked, progress_of
from tournaments.selectors import with_field

from .actions import TOURNAMENT_ACTIONS
from .events import AGREED, EventAdmin, check_still_to_come, fieldsets_with


def _is_agreed(tournament: Tournament | None) -> bool:
    if tournament is None or tournament.pk is None:
        return False
    return tournament.status != Tournament.Status.OPEN or tournament.entries.exists()


class TournamentForm(forms.ModelForm[Tournament]):
    house_rules = HouseRulesField()

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if starts_at and "starts_at" in self.changed_data:
            check_still_to_come(starts_at)
        return starts_at

    def clean_max_players(self) -> int:
        most: int = self.cleaned_data["max_players"]
        if _is_agreed(self.instance) and most < self.instance.max_players:
            raise forms.ValidationError(gettext("Someone has entered, so this can only go up."))
        return most


@admin.register(Tournament)
class TournamentAdmin(EventAdmin, WithStaffActions):
    form = TournamentForm
    list_display = ["name", "status", "starts_at", "format", "entrants", "max_players", "buy_in"]
    list_filter = ["status", "format", "is_practice"]
    fieldsets = fieldsets_with("status", "starts_at", "links", also_in_format=["is_practice"])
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
            progress = progress_of(tournament)
            absences = Counter(pk for table in progress.event.meetings for pk in table.no_shows)
            entries = sorted(progress.entries.values(), key=lambda entry: entry.place or 0)
            context["entries"] = [(entry, absences[entry.pk]) for entry in entries]
        return super().render_change_form(request, context, *args, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        copy = request.GET.get("copy", "")
        original = super().get_object(request, copy) if copy else None
        if original is None:
            return {}
        # Without a start, the copy of a club night would be a sit-and-go.
        start = original.starts_at and timezone.localtime(original.starts_at) + timedelta(weeks=1)
        return {**original.terms(), "starts_at": start}

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        shown = [*super().get_readonly_fields(request, obj), "status", "links", "rules"]
        if not _is_agreed(obj):
            return shown
        # More seats take nothing from anyone, unless they are what a sit-and-go waits for.
        may_grow = obj.starts_at and obj.status == Tournament.Status.OPEN
        return [*shown, *AGREED, *([] if may_grow else ["max_players"])]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        # Admin would print locked house rules as the list that is stored.
        names = {"house_rules": "rules"} if _is_agreed(obj) else {}
        return [
            (title, {"fields": [names.get(field, field) for field in options["fields"]]})
            for title, options in self.fieldsets
        ]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        announce(obj.pk)

    @admin.display(description=_("house rules"))
    def rules(self, tournament: Tournament) -> str:
        return tournament.rule_names or "–"

    @admin.display(description=_("entrants"), ordering="field")
    def entrants(self, tournament: Any) -> int:
        return int(tournament.field)

    @admin.display(description=_("More"))
    def links(self, tournament: Tournament) -> str:
        if tournament.pk is None:
            return "–"
        pk, add = tournament.pk, reverse("admin:tournaments_tournament_add")
        pairings = reverse("admin:tournaments_pairing_changelist")
        links = {
            f"{pairings}?tournament={pk}": gettext("Tables and results"),
            reverse("standings_csv", args=[pk]): gettext("Download all the standings (CSV)"),
            f"{add}?copy={pk}": gettext("Copy as a new tournament"),
        }
        return format_html_join(" · ", '<a href="{}">{}</a>', links.items())
