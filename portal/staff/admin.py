from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.admin_tools.read_only import ReadOnly
from portal.admin_tools.staff_actions import StaffAction, WithStaffActions
from portal.players import reports
from portal.players.admin.second_factor import RESET_SECOND_FACTOR

# These pages would show session keys and secrets, or change an address behind the site's rules.
admin.site.unregister(
    [Authenticator, EmailAddress, SocialAccount, SocialApp, SocialToken, UserSession]
)


@admin.register(LogEntry)
class StaffLogAdmin(ReadOnly, admin.ModelAdmin[LogEntry]):
    list_display = ["action_time", "user", "object_repr", "what"]
    list_select_related = ["user"]
    search_fields = ["user__folded_name__has", "object_repr", "change_message"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str
    ) -> tuple[QuerySet[LogEntry], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        # The log's texts hold a name as its owner spells it.
        for user in User.objects.called(search_term) if search_term else ():
            name = user.username
            found |= queryset.filter(
                Q(object_repr__contains=name) | Q(change_message__contains=name)
            )
        return found, may_repeat

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return super().get_queryset(request).exclude(reports.log_entries_about(request.user))

    @admin.display(description=_("what and why"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()


@admin.register(EmailAddress)
class AddressAdmin(ReadOnly, WithStaffActions):
    """An address is changed on its player's page."""

    list_display = fields = ("email", "user", "primary", "verified")
    list_filter = ["verified"]
    list_select_related = ["user"]
    search_fields = ["email__has", "user__folded_name__has"]
    staff_actions = [
        StaffAction(
            "confirm",
            _("Mark as confirmed"),
            _("The player can sign in without opening a mailed link."),
            "account.change_emailaddress",
            lambda request, address, data: address.set_verified(),
            is_offered=lambda address: not address.verified,
            objection=lambda request, address: (
                None if address.can_set_verified() else _("Another player has that e-mail address.")
            ),
        )
    ]


@admin.register(Authenticator)
class SecondFactorAdmin(ReadOnly, admin.ModelAdmin[Any]):
    """Who has one. It is removed whole, by the action on its player's page."""

    list_display = fields = ("user", "type", "created_at", "reset")
    list_select_related = ["user"]
    search_fields = ["user__folded_name__has"]

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        factor = self.get_object(request, object_id)
        if not (factor and self.has_view_permission(request)):
            raise Http404
        return redirect(_reset_page(factor))

    @admin.display(description=_("if it is lost"))
    def reset(self, factor: Any) -> str:
        return format_html('<a href="{}">{}</a>', _reset_page(factor), RESET_SECOND_FACTOR.label)


def _reset_page(factor: Any) -> str:
    return reverse("admin:accounts_user_act", args=[factor.user_id, RESET_SECOND_FACTOR.name])
