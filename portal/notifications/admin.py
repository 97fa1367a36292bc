from django.contrib import admin

from portal.admin_tools.read_only import ReadOnly

from .models import Subscription


@admin.register(Subscription)
class SubscriptionAdmin(ReadOnly, admin.ModelAdmin[Subscription]):
    """For “my phone says nothing”: whether it is known, and what its service last answered."""

    list_display = ("user", "service", "confirmed_at", "last_tried_at", "last_outcome")
    fields = (*list_display, "resting_until", "language")
    list_filter = ["service", "last_outcome"]
    list_select_related = ["user"]
    search_fields = ["user__folded_name__has"]
