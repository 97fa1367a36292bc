from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from portal.accounts.requests import player_action, signed_in

from . import selectors, services
from .wording import why_no_top_up

_LINES_A_PAGE = 50


@require_safe
@login_required
def statement(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    lines = Paginator(selectors.statement(user), _LINES_A_PAGE)
    context = {
        "page": lines.get_page(request.GET.get("page")),
        "run_out_below": selectors.RUN_OUT_BELOW,
        "topped_up_to": selectors.TOPPED_UP_TO,
        "why_no_top_up": why_no_top_up(user),
        "debt": selectors.debt(user),
    }
    return render(request, "wallet/statement.html", context)


@player_action
def top_up(request: HttpRequest) -> HttpResponse:
    """Its button is on every page, so it leads back to the page where it was pressed."""
    user = signed_in(request)
    if services.top_up(user):
        message = gettext("Topped up. You have %(chips)d chips.")
        messages.success(request, message % {"chips": selectors.balance(user)})
    elif why := why_no_top_up(user):
        messages.info(request, why)
    origin = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(origin, request.get_host())
    return HttpResponseRedirect(origin if is_ours else reverse("statement"))
