from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from portal.read_only_admin import ReadOnly

from . import running
from .announcements import announce
from .models import Entry, Pairing, Tournament

# What entrants agreed to when they paid.
_TERMS = ["buy_in", "min_players", "max_players", "table_size", "mode", "target", "clock"]


class TournamentForm(forms.ModelForm[Tournament]):
    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if starts_at and "starts_at" in self.changed_data and starts_at <= timezone.now():
            raise forms.ValidationError(gettext("The start is in the past."))
        return starts_at


class EntryInline(ReadOnly, admin.TabularInline[Entry, Tournament]):
    model = Entry
    fields = ["user", "created_at", "place", "prize"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("user")


class PairingInline(ReadOnly, admin.TabularInline[Pairing, Tournament]):
    model = Pairing
    fields = ["round", "position", "table", "players"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        return super().get_queryset(request).prefetch_related("table", "bookings__entry__user")

    @admin.display(description=_("players"))
    def players(self, pairing: Pairing) -> str:
        return ", ".join(map(str, pairing.bookings.all()))


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin[Tournament]):
    form = TournamentForm
    list_display = ["name", "status", "starts_at", "entrants", "max_players", "buy_in", "ended_at"]
    list_filter = ["status"]
    search_fields = ["name"]
    fields = ["name", "status", "starts_at", *_TERMS, "break_seconds"]
    inlines = [EntryInline, PairingInline]
    actions = ["cancel"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).annotate(field=Count("entries"))

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Tournament | None:
        tournament = super().get_object(request, object_id, from_field)
        # Saving under the lock cannot undo a start, nor change terms as someone pays.
        is_saving = request.method == "POST" and request.path.endswith("/change/")
        return running.locked(tournament.pk) if tournament and is_saving else tournament

    def get_readonly_fields(self, request: HttpRequest, obj: Tournament | None = None) -> list[str]:
        if obj and obj.status != Tournament.Status.OPEN:
            return ["status", "starts_at", *_TERMS]
        return ["status", *_TERMS] if obj and obj.entries.exists() else ["status"]

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        announce(obj.pk)

    @admin.display(description=_("entrants"), ordering="field")
    def entrants(self, tournament: Any) -> int:
        return int(tournament.field)

    @admin.action(description=_("Cancel and refund everyone"), permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        for tournament in queryset:
            if running.cancel(tournament.pk):
                self.log_change(request, tournament, "Cancelled and refunded.")
                messages.success(request, gettext("%(name)s is cancelled.") % {"name": tournament})
            else:
                message = gettext("%(name)s is no longer open, so it cannot be cancelled.")
                messages.error(request, message % {"name": tournament})
