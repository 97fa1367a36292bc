from django.contrib import admin

from portal.admin_tools.read_only import ReadOnly

from .models import COUNTS, SeatCount, UncountedMatch


@admin.register(SeatCount)
class SeatCountAdmin(ReadOnly, admin.ModelAdmin[SeatCount]):
    """For “my figures are wrong”: what each match added to them."""

    list_display = fields = ("table", "user", "month", "size", "opponents", *COUNTS)
    list_select_related = ["table", "user"]
    search_fields = ["user__folded_name__has"]
    show_full_result_count = False


@admin.register(UncountedMatch)
class UncountedMatchAdmin(ReadOnly, admin.ModelAdmin[UncountedMatch]):
    list_display = fields = ("table", "due_at", "fault")
    list_select_related = ["table"]
    ordering = ["-due_at"]
