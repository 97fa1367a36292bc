"""Planning a club's evenings, and the list of those that are over."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from portal.accounts.requests import signed_in
from portal.clubhouse import guards
from portal.clubhouse.forms.events import EventForm
from portal.clubhouse.guards import Visit, page_for
from portal.clubhouse.organising import leagues, planning
from portal.clubs.models import Club
from portal.refusals import shown_on

_ON_A_PAGE = 50


@page_for(guards.organisers)
def new_event(visit: Visit) -> HttpResponse:
    initial = _suggested(visit.club, visit.request.GET.get("league"))
    form = EventForm(visit.posted, club=visit.club, initial=initial)
    if form.is_valid():
        with shown_on(form):
            when = {name: form.cleaned_data[name] for name in ("starts_at", "weeks")}
            first = planning.plan(form.terms, by=signed_in(visit.request), **when)
            messages.success(visit.request, gettext("It is planned, and the members are told."))
            return redirect("desk", visit.club.slug, first.pk)
    return visit.page("new_event", form=form)


def _suggested(club: Club, league_asked: str | None) -> dict[str, Any]:
    """A league that lacks evenings is most likely what they have come to plan."""
    for league in club.leagues.filter(closed_at=None):
        room = league.evenings - leagues.evenings_planned(league)
        if room > 0 and league_asked in (None, str(league.pk)):
            return {"league": league.pk, "name": gettext("League night"), "weeks": room}
    return {"name": gettext("Club night")}


@require_safe
@page_for(guards.organisers)
def length(visit: Visit) -> HttpResponse:
    return visit.page("_length", estimate=EventForm(visit.request.GET, club=visit.club).estimate())


@require_safe
@page_for(guards.insiders)
def past_events(visit: Visit) -> HttpResponse:
    ended = visit.club.tournament_set.filter(ended_at__isnull=False).order_by("-starts_at", "-pk")
    page = Paginator(ended, _ON_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("past_events", page=page)
