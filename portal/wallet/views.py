from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from portal.accounts.requests import player_action, signed_in

from . import selectors, services

_LINES_A_PAGE = 50


@require_safe
@login_required
def statement(request: HttpRequest) -> HttpResponse:
    lines = Paginator(selectors.statement(signed_in(request)), _LINES_A_PAGE)
    context = {
        "page": lines.get_page(request.GET.get("page")),
        "run_out_below": selectors.RUN_OUT_BELOW,
        "topped_up_to": selectors.TOPPED_UP_TO,
    }
    return render(request, "wallet/statement.html", context)


@player_action
def top_up(request: HttpRequest) -> HttpResponse:
    services.top_up(signed_in(request))
    return redirect("statement")
