"""What a visitor came for: a page, and perhaps a button pressed there. It waits until they are in.

Only a form's POST records a button, and only in the browser that sent it. It moves to the account,
and so to other browsers, only with the password. No link carries one, so none can press it.
"""

import copy
import time
from contextlib import suppress
from typing import NamedTuple

from allauth.account.utils import get_next_redirect_url
from allauth.core.internal.httpkit import add_query_params
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import resolve, reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from .models import User

# By route, with what the sign-in page promises. Leaving or withdrawing is better asked afresh.
_BUTTONS_THAT_WAIT = {
    "join_table": _("Once you are in, you sit down at the table."),
    "play_now": _("Once you are in, you are seated for the game that you picked."),
    "new_table": _("Once you are in, your table opens."),
    "enter_tournament": _("Once you are in, you join the tournament and pay its buy-in, if any."),
    "befriend": _("Once you are in, your friend request is sent."),
    "accept_friend_link": _("Once you are in, you will be friends."),
    "join_club": _("Once you are in, you join the club, or ask to."),
    "join_club_by_link": _("Once you are in, you join the club."),
    "accept_invitation": _("Once you are in, you join the club."),
}
_BUTTON_WAITS_SECONDS = 3 * 60 * 60
_LONGEST_FIELDS = 2000
_KEY = "errand"


class Errand(NamedTuple):
    page: str
    action: str = ""
    fields: str = ""
    pressed_at: float = 0

    @property
    def is_still_pressed(self) -> bool:
        return time.time() - self.pressed_at < _BUTTON_WAITS_SECONDS


def can_wait(request: HttpRequest) -> bool:
    route = request.resolver_match
    is_pressed = request.method == "POST" and "as_guest" not in request.POST
    return is_pressed and route is not None and route.url_name in _BUTTONS_THAT_WAIT


def remember_button(request: HttpRequest, page: str) -> None:
    fields = request.POST.copy()
    fields.pop("csrfmiddlewaretoken", None)
    if len(encoded := fields.urlencode()) <= _LONGEST_FIELDS:
        request.session[_KEY] = Errand(page, request.path_info, encoded, time.time())


def forget_on_turning_back(request: HttpRequest) -> None:
    """Whoever is back at the button or at home, still signed out, has thought better of it."""
    if (errand := _in_session(request)) and request.path in (errand.page, reverse("home")):
        del request.session[_KEY]


def destination(request: HttpRequest) -> str:
    errand = _in_session(request)
    return _asked_for(request) or (errand.page if errand else "")


def leading_on(request: HttpRequest, url: str) -> str:
    """A link to a step on the way in, which keeps the destination."""
    page = destination(request)
    return add_query_params(url, {"next": page}) if page else url


def promise(request: HttpRequest) -> StrOrPromise:
    errand = _in_session(request)
    if errand and errand.is_still_pressed and errand.page == destination(request):
        return _BUTTONS_THAT_WAIT[str(resolve(errand.action).url_name)]
    return ""


def settle(request: HttpRequest, user: User, redirect_url: str | None) -> None:
    """Once we know who it is. Asking for another page calls off what was waiting."""
    page = _asked_for(request) or _unless_home(redirect_url)
    waiting = [_in_session(request), Errand(*user.errand) if user.errand else None]
    fitting = [errand for errand in waiting if errand and page in ("", errand.page)]
    latest = max(fitting, key=lambda each: (each.pressed_at, each.page), default=Errand(page))
    request.session[_KEY] = latest


def move_to_account(request: HttpRequest, user: User) -> None:
    """Not copied: carried out in another browser, it must not be done again in this one."""
    errand = _in_session(request) or Errand("")
    user.errand = errand
    user.save(update_fields=["errand"])
    request.session[_KEY] = Errand(errand.page)


def carry_out(request: HttpRequest, user: User) -> HttpResponse | None:
    errand = _in_session(request)
    request.session.pop(_KEY, None)
    if user.errand:
        User.objects.filter(pk=user.pk).update(errand=None)
    if errand and errand.is_still_pressed:
        with suppress(Http404):
            return _press(request, errand)
    return HttpResponseRedirect(errand.page) if errand and errand.page else None


def _press(request: HttpRequest, errand: Errand) -> HttpResponse:
    again = copy.copy(request)
    again.method, again.POST = "POST", QueryDict(errand.fields)
    again.resolver_match = route = resolve(errand.action)
    response: HttpResponse = route.func(again, **route.kwargs)
    return response


def _in_session(request: HttpRequest) -> Errand | None:
    return Errand(*request.session[_KEY]) if _KEY in request.session else None


def _asked_for(request: HttpRequest) -> str:
    return _unless_home(get_next_redirect_url(request))


def _unless_home(page: str | None) -> str:
    """The home page is where people sign in from when they come for nothing in particular."""
    return page if page and page != reverse("home") else ""
