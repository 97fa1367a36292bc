"""Where the portal steps into allauth's sign-up and sign-in."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.internal.flows.email_verification import get_address_for_user
from allauth.account.stages import EmailVerificationStage
from allauth.account.utils import has_verified_email
from allauth.mfa.stages import AuthenticateStage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from . import confirming, errands, guests, language, mail, sanctions
from .models import Sanction, User, refuse_taken_name
from .names import fold

_MAILED_LINKS = ("activate_url", "password_reset_url", "signup_url")


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """A ban turns every session of its subject into a visitor's, on pages and on sockets."""
        user: User | None = super().get_user(user_id)
        return None if user and user.is_banned else user

    def get_users(self, user_ids: list[int]) -> dict[int, User]:
        """`get_user`, for the sockets that open together."""
        users = User.objects.filter(pk__in=user_ids)
        return {u.pk: u for u in users if self.user_can_authenticate(u) and not u.is_banned}

    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        called = User.objects.called(username)
        return next((user for user in called if self._check_password(user, password)), None)


class CodeStage(AuthenticateStage):  # type: ignore[misc]
    def is_resumable(self, request: HttpRequest) -> bool:
        """Not after staff have reset the second factor that it asks for."""
        return bool(self._should_handle(request))


class AddressStage(EmailVerificationStage):  # type: ignore[misc]
    def handle(self) -> tuple[HttpResponse | None, bool]:
        """Ends this sign-in if a link must be opened first. The link begins another."""
        # There is no user when a sign-up gives an address that is taken, and must not be told so.
        user, address = self.login.user, self.login.email or ""
        # Turning mail on must not lock out the operator, whose address may be made up.
        is_excused = user and (
            user.is_superuser or user.needs_no_address or has_verified_email(user)
        )
        if is_excused or self.login.email_verification != "mandatory":
            return None, True
        if user:
            errands.move_to_account(self.request, user)
            guests.promise_to(self.request, user)
            address = address or getattr(get_address_for_user(user), "email", "")
        confirming.begin(self.request, user, address)
        return redirect("account_email_verification_sent"), False


def ban_page(request: HttpRequest, user: User) -> HttpResponse:
    context = {"ban": sanctions.latest(user, Sanction.Kind.BAN), "session_has_ended": False}
    return render(request, "account/banned.html", context, status=403)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(username, shallow=True)
        if not shallow:
            refuse_taken_name(name)
        return name

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Or each new spelling of a name would bring five more guesses."""
        return fold(super()._get_login_attempts_cache_key(request, **credentials))

    def get_login_stages(self) -> list[str]:
        """The second factor comes before the address, which can be changed at its stage."""
        by_mail = "allauth.account.stages.LoginByCodeStage"
        return [by_mail, f"{__name__}.CodeStage", f"{__name__}.AddressStage"]

    def is_safe_url(self, url: str) -> bool:
        """allauth trusts every allowed host, and "localhost" is always one."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        links = {
            name: errands.leading_on(self.request, context[name])
            for name in _MAILED_LINKS
            if name in context
        }
        with mail.explaining_failure(self.request, email):
            super().send_mail(template_prefix, email, context | links)

    def pre_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse | None:
        if user.is_banned:
            return ban_page(request, user)
        language.adopt_visitors_choice(request, user)
        errands.settle(request, user, options["redirect_url"])
        return super().pre_login(request, user, **options)  # type: ignore[no-any-return]

    def login(self, request: HttpRequest, user: User) -> None:
        guests.make_way(request, user)
        super().login(request, user)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        onward: HttpResponse = super().post_login(request, user, **options)
        response = errands.carry_out(request, user) or onward
        language.bring_along(user, response)
        return response
