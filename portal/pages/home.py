from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import selectors
from games.listings import Lobby
from tournaments.pages.schedule import Schedule

_LAST_RESULTS = 3


def home(request: HttpRequest) -> HttpResponse:
    """A player's own tables come with the banners, which keep them fresh."""
    context = {
        **Lobby.for_a_page().lists_for(request.user),
        "next_events": Schedule.for_a_page().next_for(request.user),
        "practice": selectors.waiting_practice(request.user),
        "results": selectors.last_results(request.user, _LAST_RESULTS),
    }
    return render(request, "home.html", context)
