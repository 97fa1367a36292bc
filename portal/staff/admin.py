from typing import Any

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.players import reports
from portal.read_only_admin import ReadOnly

# These pages would show session keys and secrets.
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken, UserSession])


@admin.register(LogEntry)
class StaffLogAdmin(ReadOnly, admin.ModelAdmin[LogEntry]):
    list_display = ["action_time", "user", "object_repr", "what"]
    list_select_related = ["user"]
    search_fields = ["user__username", "object_repr", "change_message"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return super().get_queryset(request).exclude(reports.log_entries_about(request.user))

    @admin.display(description=_("what and why"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()


@admin.register(Authenticator)
class SecondFactorAdmin(admin.ModelAdmin[Any]):
    """For removing one that has been lost."""

    list_display = fields = readonly_fields = ("user", "type", "created_at")
    list_select_related = ["user"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
