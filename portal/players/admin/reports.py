from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games import chat
from games.models import ChatMessage, Table
from games.selectors import with_players
from portal.players import services
from portal.players.models import Report
from portal.read_only_admin import ReadOnly
from portal.staff_actions import StaffAction, WithStaffActions

_LINES_AROUND = 8
_TABLES = 5


@admin.register(Report)
class ReportAdmin(ReadOnly, WithStaffActions):
    list_display = ["__str__", "created_at", "text", "is_open"]
    list_filter = ["is_open"]
    list_select_related = ["reporter", "subject"]
    ordering = ["-is_open", "pk"]
    fields = ["created_at", "reporter", "subject", "text", "is_open", "outcome"]
    change_form_template = "admin/players/report.html"
    staff_actions = [
        StaffAction(
            "close",
            _("Close the report"),
            _("It leaves the queue. To mute or ban, open the player’s own page."),
            "players.change_report",
            lambda request, report, data: services.close_report(report, data["reason"]),
            is_offered=lambda report: report.is_open,
        )
    ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report = context["original"]
        context["lines"] = _chat_around(report, chat.readable_by(request.user.pk))
        shared = Table.objects.filter(
            seats__user=report.reporter, created_at__lte=report.created_at
        )
        shared = with_players(shared.filter(seats__user=report.subject))
        context["shared_tables"] = shared.order_by("-pk")[:_TABLES]
        return super().render_change_form(request, context, *args, **kwargs)


def _chat_around(report: Report, readable: QuerySet[ChatMessage]) -> list[tuple[ChatMessage, str]]:
    """Around the message, or else around the last thing that the player had said."""
    said = readable.filter(user=report.subject, created_at__lte=report.created_at)
    if (centre := report.message or said.last()) is None:
        return []
    lines = readable.filter(table=centre.table_id)
    earlier = lines.filter(pk__lt=centre.pk).order_by("-pk")[:_LINES_AROUND]
    later = lines.filter(pk__gte=centre.pk).order_by("pk")[: _LINES_AROUND + 1]
    return [(line, chat.text_of(line)) for line in (*reversed(earlier), *later)]
