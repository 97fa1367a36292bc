"""A tournament's tables in admin, where a result is adjudicated or corrected."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.scala40.match import are_places
from games.table.refusals import Reason
from games.table.state import Status
from games.wording.refusals import refusal_for
from portal.admin_tools.read_only import ReadOnly
from portal.admin_tools.staff_actions import ReasonForm, StaffAction, WithStaffActions
from tournaments.lifecycle import directing
from tournaments.models import Pairing, Tournament
from tournaments.staff_limits import impartiality
from tournaments.staff_limits.ownership import own_only

from .events import log_for_its_club


class PlacesForm(ReasonForm):
    def adapt(self) -> None:
        self.teams = {f"place_{team[0].position}": team for team in self.subject.table.teams}
        for name, team in self.teams.items():
            self.fields[name] = forms.IntegerField(
                label=" + ".join(seat.user.username for seat in team),
                initial=team[0].place,
                min_value=1,
                max_value=len(self.teams),
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            teams = self.teams.items()
            data["places"] = {seat.user_id: data[name] for name, team in teams for seat in team}
            if not are_places([data[name] for name in self.teams]):
                raise forms.ValidationError(refusal_for(Reason.BAD_PLACES).message)
        return data


def _against_ruling(request: HttpRequest, pairing: Pairing) -> StrOrPromise | None:
    return (
        impartiality.sits_at(request.user, pairing)
        or impartiality.has_a_stake(request.user, pairing.tournament)
        or directing.why_result_is_final(pairing)
    )


@admin.register(Pairing)
class PairingAdmin(ReadOnly, WithStaffActions):
    list_display = ["number", "event", "players", "table_link"]
    list_filter = ["table__status"]
    fields = ["event", "round", "position", "players", "table_link"]
    ordering = ["-pk"]
    staff_actions = [
        StaffAction(
            "result",
            _("Set the result"),
            _(
                "Give each player’s place. A match in play ends at once. If prizes have been paid, "
                "the differences are paid or taken back; what a player has spent comes out of "
                "their next refunds and prizes. Ratings stay as they are."
            ),
            "tournaments.change_tournament",
            lambda request, pairing, data: directing.set_result(pairing, data["places"]),
            PlacesForm,
            is_offered=lambda pairing: pairing.table and not pairing.tournament.cancellation,
            objection=_against_ruling,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        rows = super().get_queryset(request).select_related("tournament", "table")
        rows = rows.prefetch_related("table__seats__user", "bookings__entry__user")
        return own_only(rows, request.user, "tournament__director")

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The tournament's history is where anyone would look."""
        log_for_its_club(obj.tournament)
        return super().log_change(request, obj.tournament, f"{self.number(obj)}: {message}")

    @admin.display(description=_("number"))
    def number(self, pairing: Pairing) -> str:
        return f"{pairing.round}.{pairing.position}"

    @admin.display(description=_("tournament"))
    def event(self, pairing: Pairing) -> str:
        address = reverse("admin:tournaments_tournament_change", args=[pairing.tournament_id])
        return format_html('<a href="{}">{}</a>', address, pairing.tournament)

    @admin.display(description=_("players"))
    def players(self, pairing: Pairing) -> str:
        if pairing.table is None:
            return ", ".join(map(str, pairing.bookings.all()))
        by_staff = pairing.tournament.cancellation == Tournament.Cancellation.STAFF
        is_called_off = by_staff and pairing.table.is_void
        is_over = pairing.table.status == Status.FINISHED and not is_called_off
        marks = {
            seat: gettext("absent") if is_over and not seat.came else seat.place
            for seat in pairing.table.seats.all()
        }
        return ", ".join(f"{seat} ({mark})" if mark else str(seat) for seat, mark in marks.items())

    @admin.display(description=_("table"))
    def table_link(self, pairing: Pairing) -> str:
        if (table := pairing.table) is None:
            return gettext("bye")
        return format_html(
            '<a href="{}">{}</a>', table.get_absolute_url(), table.get_status_display()
        )
