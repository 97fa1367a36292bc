"""Becoming a guest, with a name, and sitting down in the same request."""

from contextlib import suppress
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse

from games.forms.tables import side_asked
from games.models import Table
from games.services import seating
from portal.accounts import guests
from portal.accounts.forms import GuestNameForm
from portal.accounts.models import User
from portal.refusals import Refusal


def guest(request: HttpRequest) -> HttpResponse:
    """A guest who comes again changes their name."""
    onward = get_next_redirect_url(request) or reverse("home")
    data = request.POST if request.method == "POST" else None
    form = GuestNameForm(data, initial={"name": getattr(request.user, "guest_name", "")})
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            _sit_down_at(request, onward, guests.welcome(request, form.cleaned_data["name"]))
            return HttpResponseRedirect(onward)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = 429 if refusal.code in ("too_many_guests", "rate_limited") else 403
    return render(request, "guests/name.html", {"form": form, "onward": onward}, status=status)


def _sit_down_at(request: HttpRequest, page: str, user: User) -> None:
    if table := _casual_table(page):
        try:
            seating.join(table=table, user=user, side=side_asked(request))
        except Refusal as refusal:
            messages.error(request, refusal.message)


def _casual_table(page: str) -> Table | None:
    with suppress(Resolver404):
        if (route := resolve(urlsplit(page).path)).url_name == "table":
            casual = Table.objects.filter(is_arranged=False, club=None)
            return casual.filter(code=route.kwargs["code"]).first()
    return None
