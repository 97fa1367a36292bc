"""The bell's page, and reading notices. The list itself comes with the banners."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.requests import player_action, signed_in
from portal.notices.services import mark_read


@require_safe
@login_required
def bell(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/bell.html")


@require_POST
def read_notice(request: HttpRequest, pk: int) -> HttpResponse:
    """A page's script asks this and stays where it is. Without one, the home page follows."""
    mark_read(user_id=request.user.pk or 0, notice_ids=[pk])
    return redirect("home")


@player_action
def read_listed(request: HttpRequest) -> HttpResponse:
    """Only those that the page showed: another may have come since."""
    listed = request.POST.get("listed", "").split()[:100]
    ids = [int(each) for each in listed if each.isdecimal() and len(each) < 18]
    mark_read(user_id=signed_in(request).pk, notice_ids=ids)
    return redirect("bell")
