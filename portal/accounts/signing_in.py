"""Where the portal steps into allauth's sign-up and sign-in."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from . import sanctions
from .models import Sanction, User, refuse_look_alike


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """A ban turns every session of its subject into a visitor's, on pages and on sockets."""
        user: User | None = super().get_user(user_id)
        return None if user and user.is_banned else user


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(username, shallow)
        if not shallow:
            refuse_look_alike(name)
        return name

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse | None:
        if user.is_banned:
            ban = sanctions.latest(user, Sanction.Kind.BAN)
            return render(request, "account/banned.html", {"ban": ban}, status=403)
        return super().pre_login(request, user, **options)  # type: ignore[no-any-return]

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        if user.language:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME, user.language, settings.LANGUAGE_COOKIE_AGE
            )
        return response
