"""The organisers' one screen for an event, and its buttons."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.table.state import Status as TableStatus
from portal.accounts.models import User
from portal.accounts.requests import View, signed_in
from portal.clubhouse import guards
from portal.clubhouse.forms import cleaned
from portal.clubhouse.forms.clubs import ChosenRowForm
from portal.clubhouse.forms.events import (
    CancelForm,
    EventAnnouncementForm,
    LeagueChoiceForm,
    MoveForm,
    ResultForm,
)
from portal.clubhouse.guards import Visit, button_for, page_for
from portal.clubhouse.organising import directing, leagues, planning
from portal.clubhouse.readings.desk import Desk
from portal.clubs import access
from portal.refusals import AlreadyDone, shown_on
from tournaments.lifecycle.series import days_to_come
from tournaments.models import Tournament
from tournaments.progress import progress_of


def _event(visit: Visit, pk: int) -> Tournament:
    """Only this club's, which is all the power that an organiser has."""
    return get_object_or_404(visit.club.tournament_set, pk=pk)


def _button(act: Callable[[Visit, Tournament, User], str | None]) -> View:
    """`act` may return what to say, where the screen itself would not show that it worked."""

    @button_for(guards.organisers)
    @wraps(act)
    def view(visit: Visit, pk: int) -> None:
        if said := act(visit, _event(visit, pk), signed_in(visit.request)):
            messages.success(visit.request, said)

    return view


def _ask(
    visit: Visit, event: Tournament, form: forms.Form, act: Callable[..., None], done: str
) -> HttpResponse:
    """For an act with words, which a refusal must not lose. `act` takes the form's answers."""
    if form.is_valid():
        with shown_on(form):
            act(event, by=signed_in(visit.request), **form.cleaned_data)
            messages.success(visit.request, done)
            return redirect("desk", visit.club.slug, event.pk)
    return visit.page("question", form=form, event=event)


@require_safe
@page_for(guards.organisers)
def desk(visit: Visit, pk: int) -> HttpResponse:
    event = _event(visit, pk)
    return visit.page(
        "desk",
        **Desk(event).parts_for(visit.request.user),
        event=event,
        link=visit.request.build_absolute_uri(event.get_absolute_url()),
        announcements=event.announcements.all()[:3],
        days_to_come=event.series and days_to_come(event.series),
        announcement_form=EventAnnouncementForm(),
        league_form=LeagueChoiceForm(club=visit.club, initial={"league": event.league_id}),
    )


@_button
def start(visit: Visit, event: Tournament, by: User) -> None:
    directing.start(event, by=by)


@_button
def wait(visit: Visit, event: Tournament, by: User) -> str:
    directing.wait(event, by=by)
    return gettext("Five more minutes.")


@_button
def pause(visit: Visit, event: Tournament, by: User) -> None:
    directing.set_paused(event, True, by=by)


@_button
def resume(visit: Visit, event: Tournament, by: User) -> None:
    directing.set_paused(event, False, by=by)


@page_for(guards.organisers)
def announce(visit: Visit, pk: int) -> HttpResponse:
    form = EventAnnouncementForm(visit.posted)
    return _ask(
        visit, _event(visit, pk), form, directing.announce, gettext("The players have been told.")
    )


@_button
def unannounce(visit: Visit, event: Tournament, by: User) -> None:
    directing.remove_announcement(event, cleaned(ChosenRowForm(visit.posted))["id"], by=by)


@page_for(guards.organisers)
def move(visit: Visit, pk: int) -> HttpResponse:
    start = timezone.localtime((event := _event(visit, pk)).starts_at)
    form = MoveForm(visit.posted, initial={"day": start.date(), "at": start.time()})
    done = gettext("The start is moved, and those who have entered are told.")
    return _ask(visit, event, form, directing.move, done)


@page_for(guards.organisers)
def cancel(visit: Visit, pk: int) -> HttpResponse:
    done = gettext("This tournament was cancelled.")
    return _ask(visit, _event(visit, pk), CancelForm(visit.posted), directing.cancel, done)


@_button
def set_league(visit: Visit, event: Tournament, by: User) -> str:
    chosen = cleaned(LeagueChoiceForm(visit.posted, club=visit.club))["league"]
    leagues.count_in(event, chosen, by=by)
    return gettext("Saved.")


@_button
def end_series(visit: Visit, event: Tournament, by: User) -> str:
    planning.end_series(event, by=by)
    return gettext("No more evenings of this series will be listed.")


@page_for(guards.organisers)
def result(visit: Visit, pk: int, number: int, position: int) -> HttpResponse:
    event, by = _event(visit, pk), signed_in(visit.request)
    at_a_table = event.pairings.exclude(table=None).prefetch_related("table__seats__user")
    pairing = get_object_or_404(at_a_table, round=number, position=position)
    assert pairing.table
    back = redirect("desk", visit.club.slug, pk)
    if obstacle := directing.why_no_ruling(by, pairing):
        messages.error(visit.request, obstacle)
        return back
    teams = pairing.table.teams
    seats = [seat for team in teams for seat in team]
    is_over = pairing.table.status == TableStatus.FINISHED
    form = ResultForm(visit.posted, teams=teams, initial={"was_over": is_over})
    if form.is_valid():
        with shown_on(form):
            data = {name: form.cleaned_data[name] for name in ("was_over", "why")}
            try:
                directing.set_result(pairing, form.places, by=by, **data)
                messages.success(visit.request, gettext("The result is set, and its players told."))
            except AlreadyDone as done:
                messages.info(visit.request, done.message)
            return back
    is_own = any(seat.user == by for seat in seats)
    return visit.page(
        "result",
        form=form,
        event=event,
        pairing=pairing,
        is_over=is_over,
        is_own=is_own,
        is_of_a_closed_group=_is_of_a_closed_group(event, number),
        someone_came=any(seat.came for seat in seats),
        all_came=all(seat.came for seat in seats),
        names=access.listed_names(visit.club.pk),
    )


def _is_of_a_closed_group(event: Tournament, number: int) -> bool:
    progress = progress_of(event)
    return progress.bracket is not None and number <= progress.rounds_before_the_bracket
