"""For views that act for a signed-in player."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from portal.refusals import Refusal

from .models import User

View = Callable[..., HttpResponse]


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def player_action(view: View) -> View:
    """A POST to `page/action/`. A refusal leads back to `page/`, and so does signing in."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return to_the_door(request)
        try:
            return view(request, **route)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(page_of(request))

    return require_POST(guarded)


def to_the_door(request: HttpRequest) -> HttpResponse:
    door = "account_signup" if "sign_up" in request.POST else "account_login"
    return redirect_to_login(page_of(request), door)


def page_of(action: HttpRequest) -> str:
    return action.path.rsplit("/", 2)[0] + "/"
