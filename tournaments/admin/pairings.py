"""A tournament's tables in admin, where a result is adjudicated or corrected."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.scala40.match import are_places
from games.table.refusals import Reason, Refused
from games.wording import explain
from portal.read_only_admin import ReadOnly
from portal.staff_actions import ReasonForm, StaffAction, WithStaffActions
from tournaments import directing
from tournaments.models import Pairing

from .ownership import own_only


class PlacesForm(ReasonForm):
    def adapt(self) -> None:
        self.seats = list(self.subject.table.seats.select_related("user"))
        for seat in self.seats:
            self.fields[f"place_{seat.position}"] = forms.IntegerField(
                label=seat.user.username, initial=seat.place, min_value=1, max_value=len(self.seats)
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["places"] = {seat.user_id: data[f"place_{seat.position}"] for seat in self.seats}
            if not are_places(list(data["places"].values())):
                raise forms.ValidationError(explain(Refused(Reason.BAD_PLACES)))
        return data


@admin.register(Pairing)
class PairingAdmin(ReadOnly, WithStaffActions):
    list_display = ["__str__", "tournament", "players", "table_link"]
    list_filter = ["table__status"]
    fields = ["tournament", "round", "position", "players", "table_link"]
    ordering = ["-pk"]
    staff_actions = [
        StaffAction(
            "result",
            _("Set the result"),
            _(
                "Give each player’s place. A match in play ends at once. If prizes have been paid, "
                "they are taken back and paid again; the house covers what has been spent."
            ),
            "tournaments.change_tournament",
            lambda request, pairing, data: directing.set_result(pairing, data["places"]),
            PlacesForm,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        tables = super().get_queryset(request).filter(table__isnull=False)
        rows = tables.select_related("tournament", "table").prefetch_related("table__seats__user")
        return own_only(rows, request, "tournament__director")

    @admin.display(description=_("players"))
    def players(self, pairing: Any) -> str:
        seats = pairing.table.seats.all()
        return ", ".join(f"{seat} ({seat.place})" if seat.place else str(seat) for seat in seats)

    @admin.display(description=_("table"))
    def table_link(self, pairing: Any) -> str:
        table = pairing.table
        return format_html(
            '<a href="{}">{}</a>', table.get_absolute_url(), table.get_status_display()
        )
