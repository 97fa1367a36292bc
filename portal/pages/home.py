from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.selectors import lobby
from tournaments.selectors import schedule


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", lobby(request.user) | schedule(request.user))
