"""Whose results they are: a user's, or those of a browser that has not signed in."""

import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account.signals import user_signed_up
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from portal.accounts.models import User

from .models import Result

COOKIE = "solver"
VISITORS_KEPT = timedelta(days=90)

_NAME = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Solver:
    user_id: int | None = None
    visitor: str = ""

    @classmethod
    def of(cls, user_id: int | None, cookies: Mapping[str, str]) -> "Solver":
        """A browser with no name yet gets a new one."""
        if user_id:
            return cls(user_id=user_id)
        name = cookies.get(COOKIE, "")
        return cls(visitor=name if _NAME.fullmatch(name) else secrets.token_hex(16))

    @property
    def results(self) -> QuerySet[Result]:
        return Result.objects.filter(user=self.user_id, visitor=self.visitor)


def with_solver(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view its reader as a `Solver`. A session would be a row for every crawler's visit."""

    @wraps(view)
    def knowing(request: HttpRequest, **route: Any) -> HttpResponse:
        if isinstance(request.user, User):
            # A tab that was open before they signed in still plays under the cookie.
            adopt_this_browsers(request, request.user)
        solver = Solver.of(request.user.pk, request.COOKIES)
        response = view(request, solver, **route)
        add_never_cache_headers(response)
        if solver.visitor:
            is_secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE,
                solver.visitor,
                VISITORS_KEPT,
                secure=is_secure,
                httponly=True,
                samesite="Lax",
            )
        return response

    return knowing


@receiver(user_logged_in)
def adopt_this_browsers(request: HttpRequest | None, user: User, **kwargs: object) -> None:
    if request and COOKIE in request.COOKIES:
        hand_over(Solver.of(None, request.COOKIES), user)


@receiver(user_signed_up)
def copy_this_browsers(request: HttpRequest, user: User, **kwargs: object) -> None:
    """The mailed link may be opened in another browser, or never, so both keep them for now."""
    # A sign-up that was never confirmed gives its row to the next one of that name.
    user.puzzle_results.all().delete()
    for result in Solver.of(None, request.COOKIES).results:
        _merge(result, user)


def hand_over(solver: Solver, user: User) -> None:
    for result in solver.results:
        with transaction.atomic():
            _merge(result, user)
            result.delete()


@transaction.atomic
def _merge(result: Result, user: User) -> None:
    """Of two results at one puzzle, that which was finished first stands."""
    own, _ = Result.objects.select_for_update().get_or_create(
        user=user, puzzle_id=result.puzzle_id, defaults={"begun_at": result.begun_at}
    )
    if own.finished_at is None:
        own.misses = list(dict.fromkeys(own.misses + result.misses))
    elif result.finished_at and result.finished_at < own.finished_at:
        own.misses = result.misses
    else:
        return
    own.is_solved, own.finished_at = result.is_solved, result.finished_at
    own.save()
