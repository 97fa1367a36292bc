from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import HouseRulesField
from portal.staff_actions import WithStaffActions
from tournaments.announcements import announce
from tournaments.models import Tournament
from tournaments.results import locked
from tournaments.selectors import with_field

from .actions import TOURNAMENT_ACTIONS
from .events import AGREED, EventAdmin, fieldsets_with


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
    fieldsets = fieldsets_with("status", "starts_at", "links")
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
            *(AGREED if is_bound else ()),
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
