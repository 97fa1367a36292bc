from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.table.state import Status
from portal.accounts.models import User
from portal.admin_tools.read_only import ReadOnly
from portal.admin_tools.staff_actions import ReasonForm, StaffAction, WithStaffActions

from .models import ChatMessage, LogEntry, Review, Seat, Table
from .selectors import with_players
from .services import chat, chat_removal, rulings


class SeatInline(ReadOnly, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = readonly_fields = ("user", "place", "deals_won", "points", "came", "left_by")


class LogInline(ReadOnly, admin.TabularInline[LogEntry, Table]):
    """A draw is logged without its card, so the log shows only what a spectator saw."""

    model = LogEntry
    fields = readonly_fields = ("seq", "created_at", "user", "kind", "text")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return super().get_queryset(request).select_related("user")


class ChatInline(ReadOnly, admin.TabularInline[ChatMessage, Table]):
    model = ChatMessage
    fields = readonly_fields = (
        "number",
        "created_at",
        "user",
        "is_from_watcher",
        "said",
        "is_removed",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatMessage]:
        if not self.has_view_permission(request):
            return ChatMessage.objects.none()
        # What is left of a deleted account's lines is shown only on the report that keeps them.
        return chat.readable_by(request.user.pk).exclude(is_removed=True, user__is_active=False)

    @admin.display(description=_("number"))
    def number(self, message: ChatMessage) -> int:
        return message.pk

    @admin.display(description=_("text"))
    def said(self, message: ChatMessage) -> str:
        return chat.text_of(message)


class LinesField(forms.ModelMultipleChoiceField[ChatMessage]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: ChatMessage) -> str:
        return f"{obj.user}: {chat.text_of(obj)}"


class RemovalForm(ReasonForm):
    def adapt(self) -> None:
        lines = self.subject.chat.filter(is_removed=False).select_related("user").order_by("pk")
        self.fields["lines"] = LinesField(lines, label=_("Chat lines"))

    def summary(self) -> str:
        """By number: the log outlives the words and the name of an account that is deleted."""
        numbers = ", ".join(str(line.pk) for line in self.cleaned_data["lines"])
        reason = self.cleaned_data["reason"]
        return f"{self['lines'].label}: {numbers}; {self['reason'].label}: {reason}"


def _remove_lines(request: HttpRequest, table: Table, data: dict[str, Any]) -> None:
    chat_removal.remove_and_tell_the_authors(table, [line.pk for line in data["lines"]])


def _own_table(request: HttpRequest, table: Table) -> str | None:
    if table.status != Status.FINISHED and table.seats.filter(user=request.user.pk).exists():
        return gettext("You are seated at this table, so it is for other staff to judge.")
    return None


@admin.register(Table)
class TableAdmin(ReadOnly, WithStaffActions):
    list_display = ["code", "players", "status", "title", "mode", "target", "created_at"]
    list_filter = ["status", "is_void", "is_arranged", "is_private", "pairs", "clock"]
    search_fields = ["code"]
    search_help_text = _("A table’s code, a player’s whole name, or part of a tournament’s.")
    show_full_result_count = False
    staff_actions = [
        StaffAction(
            "abort",
            _("Abort"),
            _("The table ends now, with no result and no change of rating. This cannot be undone."),
            "games.abort_table",
            lambda request, table, data: rulings.abort(table.code),
            # A tournament needs a result, which its director sets.
            is_offered=lambda table: table.status != Status.FINISHED and not table.is_arranged,
            objection=_own_table,
        ),
        StaffAction(
            "remove-chat",
            _("Remove chat lines"),
            _("From then on only staff can read them. Their authors are told."),
            "accounts.add_sanction",
            _remove_lines,
            RemovalForm,
            is_offered=lambda table: table.chat.filter(is_removed=False).exists(),
            objection=_own_table,
        ),
    ]
    inlines = [SeatInline, LogInline, ChatInline]
    fields = [
        "code",
        "title",
        *("status", "is_void", "is_private", "club", "created_at", "meets_at", "finished_at"),
        *("mode", "target", "pairs", "clock", "rules"),
        "commitment",
        "revealed_seed",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return with_players(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        sat = Seat.objects.filter(user__in=User.objects.called(term)).values("table")
        return queryset.filter(Q(code=term) | Q(title__icontains=term) | Q(pk__in=sat)), False

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return ", ".join(map(str, table.seats.all()))

    @admin.display(description=_("house rules"))
    def rules(self, table: Table) -> str:
        return table.rule_names

    @admin.display(description=_("seed"))
    def revealed_seed(self, table: Table) -> str:
        return table.seed if table.status == Status.FINISHED else str(_("Secret until the end."))


@admin.register(Review)
class ReviewAdmin(ReadOnly, admin.ModelAdmin[Review]):
    list_display = fields = ("table", "asked_at", "progress", "finished_at", "has_failed")
    list_filter = ["has_failed"]
    list_select_related = ["table"]
    search_fields = ["=table__code"]
    show_full_result_count = False

    @admin.display(description=_("progress"))
    def progress(self, review: Review) -> str:
        return f"{review.percent}%"
