"""Who may open a club's page or press its buttons. An outsider learns nothing from a refusal."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from portal.accounts.requests import View, page_of, player_action
from portal.clubs import access
from portal.clubs.models import Club, Membership
from portal.refusals import AlreadyDone


class Visit(NamedTuple):
    request: HttpRequest
    club: Club
    membership: Membership | None

    @property
    def is_inside(self) -> bool:
        return self.membership is not None or access.moderates(self.request.user)

    @property
    def organises(self) -> bool:
        return bool(self.membership and self.membership.organises and not self.club.closed_at)

    @property
    def owns(self) -> bool:
        return self.organises and bool(self.membership and self.membership.owns)

    @property
    def posted(self) -> Any:
        """For a form, which is unbound until it has been sent."""
        return self.request.POST if self.request.method == "POST" else None

    def page(self, template: str, **context: Any) -> HttpResponse:
        status = 400 if (form := context.get("form")) and form.errors else 200
        context |= {"visit": self, "club": self.club}
        return render(self.request, f"clubs/{template}.html", context, status=status)


Rule = Callable[[Visit], bool]


def anyone(visit: Visit) -> bool:
    return visit.club.has_a_public_page or visit.is_inside


def insiders(visit: Visit) -> bool:
    return visit.is_inside


def members(visit: Visit) -> bool:
    return visit.membership is not None


def organisers(visit: Visit) -> bool:
    return visit.organises


def owner(visit: Visit) -> bool:
    return visit.owns


def page_for(is_let_in: Rule) -> Callable[[View], View]:
    """The view is given a `Visit` in place of the request and the club's slug."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **route: Any) -> HttpResponse:
            club = get_object_or_404(Club, slug=slug)
            visit = Visit(request, club, access.membership_of(request.user, club.pk))
            if not is_let_in(visit):
                raise PermissionDenied if visit.is_inside else Http404
            return view(visit, **route)

        return never_cache(guarded)

    return guard


def button_for(is_let_in: Rule) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """A POST to `page/button/`. It leads back to `page/`, unless the view says where."""

    def guard(act: Callable[..., HttpResponse | None]) -> View:
        @wraps(act)
        def view(visit: Visit, **route: Any) -> HttpResponse:
            try:
                if onward := act(visit, **route):
                    return onward
            except AlreadyDone as done:
                messages.info(visit.request, done.message)
            return redirect(page_of(visit.request))

        return player_action(page_for(is_let_in)(view))

    return guard
