from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .overview import overview


class StaffSite(admin.AdminSite):
    site_header = site_title = _("Scala 40 staff")
    index_title = _("Today")
    index_template = "admin/overview.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and not _second_factor_step(request)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Takes no password. Staff sign in through allauth, with its limits and second factor."""
        target = request.GET.get("next") or reverse("admin:index")
        if not request.user.is_authenticated:
            return redirect_to_login(target)
        if not request.user.is_staff:
            raise PermissionDenied
        if step := _second_factor_step(request):
            messages.info(request, gettext("Staff must use two-factor sign-in."))
            return redirect_to_login(target, step)
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        return redirect("account_change_password")

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        return super().index(request, overview(request.user))


def _second_factor_step(request: HttpRequest) -> str | None:
    """The page where this session must set up or give its second factor, if it still must."""
    if not settings.STAFF_NEED_SECOND_FACTOR:
        return None
    if not is_mfa_enabled(request.user):
        return "mfa_activate_totp"
    records = get_authentication_records(request, request.user)
    has_given_it = any(record["method"] == "mfa" for record in records)
    return None if has_given_it else "mfa_reauthenticate"
