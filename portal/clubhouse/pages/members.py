"""Joining and leaving, and the list of members."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from portal.accounts.models import User
from portal.accounts.requests import person_called, player_action, signed_in
from portal.clubhouse import guards
from portal.clubhouse.guards import Visit, button_for, page_for
from portal.clubs import access, joining, owning
from portal.clubs.models import Club, Role

_ON_A_PAGE = 100


@require_safe
@never_cache
def link_page(request: HttpRequest, key: str) -> HttpResponse:
    if (club := _club_of(key)) is None:
        return render(request, "clubs/dead_link.html", status=404)
    membership = access.membership_of(request.user, club.pk)
    if membership and not membership.organises:
        return redirect(club)
    return render(request, "clubs/link.html", {"club": club, "membership": membership})


@player_action
def join_by_link(request: HttpRequest, key: str) -> HttpResponse:
    if (club := _club_of(key)) is None:
        return redirect("club_link", key)
    joining.join(club.pk, signed_in(request), has_the_link=True)
    return welcome(request, club)


def _club_of(key: str) -> Club | None:
    return Club.objects.filter(link_key=key.lower(), closed_at=None).first()


def welcome(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, gettext("You are now a member of %(club)s.") % {"club": club.name})
    return redirect(club)


@button_for(guards.anyone)
def join(visit: Visit) -> HttpResponse | None:
    joining.join(visit.club.pk, user := signed_in(visit.request))
    return welcome(visit.request, visit.club) if access.membership_of(user, visit.club.pk) else None


@button_for(guards.anyone)
def leave(visit: Visit) -> HttpResponse | None:
    joining.leave(visit.club.pk, signed_in(visit.request))
    if visit.membership:
        messages.info(visit.request, gettext("You have left %(club)s.") % {"club": visit.club.name})
    return redirect("clubs") if visit.membership else None


@require_safe
@page_for(guards.insiders)
def members(visit: Visit) -> HttpResponse:
    rank = Case(When(role=Role.OWNER, then=0), When(role=Role.ORGANISER, then=1), default=2)
    everyone = visit.club.memberships.select_related("user").order_by(rank, "user__folded_name")
    requests = visit.club.requests.select_related("user").order_by("pk")
    return visit.page(
        "members",
        page=Paginator(everyone, _ON_A_PAGE).get_page(visit.request.GET.get("page")),
        names=access.listed_names(visit.club.pk) if visit.membership else {},
        asking=visit.organises and requests.filter(is_turned_away=False)[:_ON_A_PAGE],
        turned_away=visit.organises and requests.filter(is_turned_away=True).reverse()[:_ON_A_PAGE],
    )


def _named(visit: Visit) -> User:
    return person_called(visit.posted.get("name", ""))


@button_for(guards.organisers)
def answer(visit: Visit) -> None:
    by, is_welcome = signed_in(visit.request), "no" not in visit.posted
    joining.answer(visit.club.pk, _named(visit), by=by, is_welcome=is_welcome)


@button_for(guards.organisers)
def allow_back(visit: Visit) -> None:
    joining.allow_back(visit.club.pk, _named(visit), by=signed_in(visit.request))
    messages.success(visit.request, gettext("They can now join, or ask to, like anyone else."))


@button_for(guards.owner)
def set_role(visit: Visit, role: str) -> None:
    owning.set_role(visit.club.pk, _named(visit), Role(role), by=signed_in(visit.request))
    messages.success(visit.request, gettext("Saved."))


@button_for(guards.organisers)
def remove(visit: Visit) -> None:
    joining.remove(visit.club.pk, user := _named(visit), by=signed_in(visit.request))
    messages.success(visit.request, gettext("%(name)s is no longer a member.") % {"name": user})
