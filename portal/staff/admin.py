from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _

from portal.read_only_admin import ReadOnly

# These pages would show session keys and secrets, and nothing that staff do needs them.
admin.site.unregister([SocialAccount, SocialApp, SocialToken, UserSession])


@admin.register(LogEntry)
class StaffLogAdmin(ReadOnly, admin.ModelAdmin[LogEntry]):
    list_display = ["action_time", "user", "object_repr", "what"]
    list_select_related = ["user"]
    search_fields = ["user__username", "object_repr", "change_message"]

    @admin.display(description=_("what and why"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
