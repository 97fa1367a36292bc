from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from portal.accounts.requests import player_action, signed_in

from . import registration, selectors
from .models import Tournament


@require_safe
def schedule(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/schedule.html", selectors.schedule(request.user))


@require_safe
def details(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    return render(request, "tournaments/details.html", selectors.details(tournament, request.user))


@player_action
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    try:
        registration.enter(tournament_id=pk, user=signed_in(request))
    except registration.EntryRefused as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament)


@player_action
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    try:
        registration.withdraw(tournament_id=pk, user=signed_in(request))
    except registration.EntryRefused as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament)
