"""A club's leagues: their tables on screen, on paper and as a workbook, and their terms."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from portal.accounts.requests import signed_in
from portal.clubhouse import guards
from portal.clubhouse.forms.leagues import USUAL, LeagueForm
from portal.clubhouse.guards import Visit, button_for, page_for
from portal.clubhouse.organising import leagues as services
from portal.clubhouse.readings.league_table import LeagueTable
from portal.refusals import shown_on
from portal.sharing.workbooks import Cell, Sheet, Struck, workbook_file
from tournaments.formats.league import Result
from tournaments.models import League

_ON_A_PAGE = 10


def _league(visit: Visit, pk: int) -> League:
    return get_object_or_404(visit.club.leagues, pk=pk)


@require_safe
@page_for(guards.insiders)
def leagues(visit: Visit) -> HttpResponse:
    page = Paginator(visit.club.leagues.all(), _ON_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("leagues", page=page, standings=[LeagueTable(league) for league in page])


@require_safe
@page_for(guards.insiders)
def league(visit: Visit, pk: int) -> HttpResponse:
    league = _league(visit, pk)
    return visit.page(
        "league",
        table=LeagueTable(league),
        league=league,
        next_evening=league.tournament_set.filter(ended_at=None).order_by("starts_at").first(),
        unplanned=visit.organises and league.evenings - services.evenings_planned(league),
    )


@require_safe
@page_for(guards.insiders)
def on_paper(visit: Visit, pk: int) -> HttpResponse:
    league = _league(visit, pk)
    return visit.page("paper_league", table=LeagueTable(league), league=league)


@require_safe
@page_for(guards.insiders)
def workbook(visit: Visit, pk: int) -> HttpResponse:
    table = LeagueTable(_league(visit, pk))
    who = [gettext("Place"), gettext("Player"), gettext("Name")]
    points, places = [], []
    for row in table.rows:
        first: list[Cell] = [row.place, row.user.username, row.listed_name or None]
        points.append([*first, row.total, *map(_points, row.results)])
        places.append([*first, *(result and result.place for result in row.results)])
    sheets = [
        Sheet(gettext("Points"), [*who, gettext("Total"), *table.days], points, is_wide=True),
        Sheet(gettext("Places"), [*who, *table.days], places, is_wide=True),
    ]
    return workbook_file(table.league.name, max(table.days, default=None), sheets)


def _points(result: Result | None) -> Cell:
    return result and (Struck(result.points) if result.is_dropped else result.points)


@page_for(guards.organisers)
def new_league(visit: Visit) -> HttpResponse:
    name = gettext("League %(year)d") % {"year": timezone.localdate().year}
    latest = visit.club.leagues.values("evenings", "counting", "points", "points_for_the_rest")
    initial = {**(latest.first() or USUAL), "name": name}
    form = LeagueForm(visit.posted, instance=League(club=visit.club), initial=initial)
    if form.is_valid():
        with shown_on(form):
            services.save(form.instance, by=signed_in(visit.request))
            planning = reverse("new_club_event", args=[visit.club.slug])
            return redirect(f"{planning}?league={form.instance.pk}")
    return visit.page("league_form", form=form)


@page_for(guards.organisers)
def edit(visit: Visit, pk: int) -> HttpResponse:
    form = LeagueForm(visit.posted, instance=_league(visit, pk))
    if form.is_valid():
        with shown_on(form):
            if form.has_changed():
                services.save(form.instance, by=signed_in(visit.request))
            return redirect(form.instance)
    return visit.page("league_form", form=form, league=_league(visit, pk))


@button_for(guards.organisers)
def close(visit: Visit, pk: int) -> None:
    services.close(_league(visit, pk), by=signed_in(visit.request))
