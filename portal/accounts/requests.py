"""For views that act for a signed-in player."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from portal.refusals import Refusal

from .models import User

View = Callable[..., HttpResponse]


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def person_called(name: str) -> User:
    if person := User.objects.person_called(name):
        return person
    raise Http404


def someone_else(request: HttpRequest, name: str) -> User:
    if (other := person_called(name)) == request.user:
        raise Http404
    return other


def player_action(view: View) -> View:
    """A POST to `page/action/`. A refusal leads back to `page/`, and so does signing in.

    A page that stays where it is says so in a header, and is given the reason instead.
    """

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        is_staying = "X-Stay" in request.headers
        if not request.user.is_authenticated:
            if is_staying:
                return JsonResponse({"refusal": gettext("Sign in first.")})
            return to_the_door(request)
        try:
            return view(request, **route)
        except Refusal as refusal:
            if is_staying:
                return JsonResponse({"refusal": refusal.message})
            messages.error(request, refusal.message)
            return redirect(page_of(request))

    return require_POST(guarded)


def to_the_door(request: HttpRequest) -> HttpResponse:
    door = "account_signup" if "sign_up" in request.POST else "account_login"
    return redirect_to_login(page_of(request), door)


def page_of(action: HttpRequest) -> str:
    return action.path.rsplit("/", 2)[0] + "/"
