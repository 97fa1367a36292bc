"""The page of friends, personal links, and the buttons that make and end a friendship."""

from collections.abc import Callable

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from portal.accounts.requests import View, player_action, signed_in, someone_else
from portal.refusals import Refusal

from . import friendships, history, ties
from .forms import SettingsForm
from .models import FriendSettings

_RECENT_OPPONENTS = 20
_RECENT_COMPANIES = 5


@require_safe
@login_required
def friends(request: HttpRequest) -> HttpResponse:
    """The friends themselves, and those who are asking, come with the banners."""
    user = signed_in(request)
    opponents = ties.to(user.pk, history.recent_opponents(user, _RECENT_OPPONENTS))
    sent = user.requests_sent.filter(is_withdrawn=False).select_related("recipient")
    context = {
        "last_used": history.terms_last_used(user),
        "sent": sent.order_by("-asked_at"),
        "opponents": [each for each in opponents if each.tie is not ties.Tie.FRIEND],
        "companies": history.recent_companies(user, _RECENT_COMPANIES),
        "link": request.build_absolute_uri(friendships.settings_of(user).get_absolute_url()),
    }
    return render(request, "friends/friends.html", context)


def _about_a_player(act: Callable[..., None]) -> View:
    """A POST that leads to `next`, or else to the other's profile."""

    @player_action
    def view(request: HttpRequest, name: str) -> HttpResponse:
        act(user=signed_in(request), other=(other := someone_else(request, name)))
        return redirect(get_next_redirect_url(request) or other)

    return view


befriend = _about_a_player(friendships.ask)
drop_request = _about_a_player(friendships.drop_request)
unfriend = _about_a_player(friendships.part)


@require_safe
def link_page(request: HttpRequest, key: str) -> HttpResponse:
    if (link := _link(request, key)) is None:
        return render(request, "friends/dead_link.html", status=404)
    [owner] = ties.to(request.user.pk, [link.user])
    return render(request, "friends/link.html", {"key": key, "owner": owner})


@player_action
def accept_link(request: HttpRequest, key: str) -> HttpResponse:
    if (link := _link(request, key)) is None:
        return redirect("friend_link", key)
    friendships.accept_link(user=signed_in(request), owner=link.user)
    return redirect(link)


def _link(request: HttpRequest, key: str) -> FriendSettings | None:
    """To someone whom its owner has blocked, it looks as if it had been renewed."""
    links = FriendSettings.objects.filter(user__is_active=True, user__is_guest=False)
    links = links.exclude(user__blocks__blocked=request.user.pk or 0)
    link = links.filter(link_key=key.lower()).select_related("user").first()
    return link if link and not link.user.is_banned else None


@player_action
def renew_link(request: HttpRequest) -> HttpResponse:
    friendships.renew_link(signed_in(request))
    messages.success(request, gettext("You have a new link. The old one no longer works."))
    return redirect("friends")


@player_action
def save_settings(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST, instance=friendships.settings_of(signed_in(request)))
    if not form.is_valid():
        raise Refusal("bad_choice", gettext("Choose who may challenge you."))
    form.instance.save(update_fields=form.fields)
    messages.success(request, gettext("Saved."))
    return redirect("settings")
