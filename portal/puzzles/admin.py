"""What is in stock, and how it is going. Staff play too, so no cards or solutions are shown."""

from django.contrib import admin
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.admin_tools.read_only import ReadOnly

from .models import Puzzle


@admin.register(Puzzle)
class PuzzleAdmin(ReadOnly, admin.ModelAdmin[Puzzle]):
    list_display = fields = ("__str__", "goal", "level", "one_in", "is_reserve", "tried", "solved")
    readonly_fields = list_display
    list_filter = ["goal", "level", "is_reserve"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        solved = Count("results", filter=Q(results__is_solved=True))
        counted = super().get_queryset(request).annotate(tried=Count("results"), solved=solved)
        return counted.order_by(F("day").desc(nulls_last=True), "number")

    @admin.display(description=_("odds against a random turn"), ordering="odds")
    def one_in(self, puzzle: Puzzle) -> float:
        return round(puzzle.odds, 1)

    @admin.display(description=_("tried by"), ordering="tried")
    def tried(self, puzzle: Puzzle) -> int:
        return int(vars(puzzle)["tried"])

    @admin.display(description=_("solved by"), ordering="solved")
    def solved(self, puzzle: Puzzle) -> int:
        return int(vars(puzzle)["solved"])
