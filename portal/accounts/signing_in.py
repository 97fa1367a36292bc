"""Where the portal steps into allauth's sign-up and sign-in."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.stages import EmailVerificationStage
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from . import sanctions
from .models import Sanction, User, refuse_look_alike


class MailNotSent(Exception):
    pass


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """A ban turns every session of its subject into a visitor's, on pages and on sockets."""
        user: User | None = super().get_user(user_id)
        return None if user and user.is_banned else user


class AddressStage(EmailVerificationStage):  # type: ignore[misc]
    def handle(self) -> Any:
        """Turning mail on must not lock out the operator, whose address may be made up."""
        # There is no user when a sign-up gives an address that is taken, and must not be told so.
        user = self.login.user
        return (None, True) if user and user.is_superuser else super().handle()


def ban_page(request: HttpRequest, user: User) -> HttpResponse:
    ban = sanctions.latest(user, Sanction.Kind.BAN)
    return render(request, "account/banned.html", {"ban": ban}, status=403)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(username, shallow)
        if not shallow:
            refuse_look_alike(name)
        return name

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.account.stages.EmailVerificationStage": f"{__name__}.AddressStage"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            raise MailNotSent(error) from error

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse | None:
        if user.is_banned:
            return ban_page(request, user)
        return super().pre_login(request, user, **options)  # type: ignore[no-any-return]

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        if user.language:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME, user.language, settings.LANGUAGE_COOKIE_AGE
            )
        return response
