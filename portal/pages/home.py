from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.listings import Lobby
from tournaments.pages.schedule import Schedule


def home(request: HttpRequest) -> HttpResponse:
    tables, events = Lobby.for_a_page(), Schedule.for_a_page()
    return render(
        request, "home.html", tables.lists_for(request.user) | events.lists_for(request.user)
    )
