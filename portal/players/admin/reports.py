from django.contrib import admin
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from portal.players import services
from portal.players.models import Report
from portal.read_only_admin import ReadOnly
from portal.staff_actions import StaffAction, WithStaffActions

_LINES_AROUND = 8


@admin.register(Report)
class ReportAdmin(ReadOnly, WithStaffActions):
    list_display = ["__str__", "created_at", "text", "is_open"]
    list_filter = ["is_open"]
    list_select_related = ["reporter", "subject"]
    ordering = ["-is_open", "pk"]
    fields = ["created_at", "reporter", "subject", "text", "chat", "is_open", "outcome"]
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

    @admin.display(description=_("Chat"))
    def chat(self, report: Report) -> str:
        """Around the message, or else around the last thing that the player had said."""
        centre = (
            report.message
            or report.subject.chat_messages.filter(created_at__lte=report.created_at).last()
        )
        if centre is None:
            return "–"
        lines = centre.table.chat.select_related("user")
        earlier = lines.filter(pk__lt=centre.pk).order_by("-pk")[:_LINES_AROUND]
        later = lines.filter(pk__gte=centre.pk).order_by("pk")[: _LINES_AROUND + 1]
        context = {"lines": [*reversed(earlier), *later], "reported": report.message}
        return render_to_string("admin/players/_chat.html", context)
