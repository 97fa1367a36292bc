"""allauth's pages that send a mail or follow one, made to keep the destination and the truth."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email, perform_login
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from . import confirming, errands, mail
from .forms import SendAgainForm
from .names import fold


@never_cache
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def await_link(request: HttpRequest) -> HttpResponse:
    wait = confirming.current(request)
    data = request.POST if request.method == "POST" else None
    form = SendAgainForm(data, initial={"email": wait.address if wait else ""})
    if wait and form.is_valid():
        address = form.cleaned_data["email"]
        if not wait.user_id and address != wait.address:
            messages.info(request, gettext("Sign up again, with the right address."))
            return redirect(errands.leading_on(request, reverse("account_signup")))
        confirming.send_again(request, wait, address)
        return redirect("account_email_verification_sent")
    return render(request, "account/verification_sent.html", {"wait": wait, "form": form})


class ConfirmAddress(allauth.ConfirmEmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            owner = self.get_object().email_address.user
        except Http404:
            return redirect(errands.leading_on(request, request.path))
        was_kept_waiting = owner.errand and not has_verified_email(owner)
        response: HttpResponse = super().post(request, **route)
        # allauth signs in only the browser that asked, and for 15 minutes. This gives nothing
        # away: the link works once, and whoever reads that mailbox can reset the password.
        if was_kept_waiting and has_verified_email(owner) and not request.user.is_authenticated:
            response = perform_login(request, owner)
        return response

    def get_redirect_url(self) -> str:
        if self.request.user.is_authenticated:
            return str(super().get_redirect_url())
        return errands.leading_on(self.request, reverse("account_login"))


class ResetPassword(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return super().form_valid(form)  # type: ignore[no-any-return]
        except mail.MailNotSent as failure:
            return _back_to_the_form(self, form, failure)

    def get_success_url(self) -> str:
        """allauth would go on to the destination at once, with no word about the mail."""
        return errands.leading_on(self.request, reverse("account_reset_password_done"))


class ChooseNewPassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        own = EmailAddress.objects.filter(user=self.reset_user)
        # The link came to their only address, so a second one need not confirm it.
        if settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory" and own.count() == 1:
            own.get().set_verified()
        # allauth forgives the wrong guesses made under an address, but not under a name.
        get_adapter()._delete_login_attempts_cached_email(
            self.request, username=self.reset_user.username
        )
        return super().form_valid(form)  # type: ignore[no-any-return]


class Addresses(allauth.EmailView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        address = form.cleaned_data["email"]
        self._warn_if_too_soon(address)
        try:
            return super().form_valid(form)  # type: ignore[no-any-return]
        except mail.MailNotSent as failure:
            # Or trying again would be refused, as an address that they already have.
            EmailAddress.objects.filter(user=self.request.user, email=address).delete()
            return _back_to_the_form(self, form, failure)

    def _action_send(self, request: HttpRequest) -> None:
        self._warn_if_too_soon(fold(request.POST["email"]))
        try:
            super()._action_send(request)
        except mail.MailNotSent as failure:
            messages.error(request, str(failure))

    def _warn_if_too_soon(self, address: str) -> None:
        if why := mail.why_no_link_yet(self.request, address):
            messages.warning(self.request, why)


def _back_to_the_form(view: Any, form: Form, failure: mail.MailNotSent) -> HttpResponse:
    form.add_error("email", str(failure))
    response: HttpResponse = view.form_invalid(form)
    response.status_code = failure.status
    return response
