"""What a tournament's admin page and a series' have in common."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import EventTerms

from .ownership import directs_everything, own_only

_FORMAT = ["format", "table_size", "advancing", "swiss_rounds", "is_seeded"]
_MATCH = ["mode", "target", "clock", "house_rules"]
_FIELD = ["min_players", "max_players", "registration_hours", "check_in_minutes", "entry_code"]
_PACE = ["wait_seconds", "round_minutes", "break_seconds"]
_CHIPS = ["buy_in", "guarantee", "prize_split", "percentages", "is_practice"]
# What entrants agreed to when they entered.
AGREED = [
    *_FORMAT,
    *_MATCH,
    *_CHIPS,
    "starts_at",
    "min_players",
    "max_players",
    "check_in_minutes",
]


def fieldsets_with(*first: str) -> Any:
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
