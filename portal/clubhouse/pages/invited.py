"""What a personal invitation's link opens, for someone who may never have seen the site."""

import re

from allauth.account.utils import perform_login
from allauth.core import ratelimit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from portal.accounts.names import LONGEST_NAME
from portal.accounts.requests import player_action, signed_in
from portal.clubhouse.forms.invitations import InvitedForm
from portal.clubs import access
from portal.clubs.invitations import accepting, mailing
from portal.clubs.invitations.accepting import Opened
from portal.refusals import Refusal, shown_on

from .members import welcome

_NAMES_TRIED = 20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Opening it changes nothing, since programs that scan mail open every link."""
    if (opened := accepting.open_with(key.lower())) is None:
        return render(request, "clubs/dead_link.html", status=404)
    invitation = opened.invitation
    membership = access.membership_of(request.user, invitation.club_id)
    if invitation.membership:
        if membership == invitation.membership:
            return redirect(invitation.club)
        # For many, the slip or the mail is the only way to the site that they know.
        taken = {"club": invitation.club, "name": invitation.membership.user.username}
        return render(request, "clubs/invitation_used.html", taken)
    is_signing_up = request.method == "POST" and not request.user.is_authenticated
    initial = {} if is_signing_up else {"username": _free_name_like(invitation.name)}
    form = InvitedForm(request.POST if is_signing_up else None, initial=initial)
    if form.is_valid():
        with shown_on(form):
            return _sign_up(request, opened, form)
    context = {"opened": opened, "club": invitation.club, "membership": membership, "form": form}
    return render(request, "clubs/invitation.html", context, status=400 if form.errors else 200)


def _free_name_like(listed: str) -> str:
    words = re.findall(r"\w+", re.sub("['’]", "", listed.title() if listed.isupper() else listed))
    stem = ".".join(words)[: LONGEST_NAME - 2].rstrip(".")
    for name in (stem, *(f"{stem}{number}" for number in range(2, _NAMES_TRIED))):
        if "username" not in InvitedForm({"username": name}).errors:
            return name
    return ""


def _sign_up(request: HttpRequest, opened: Opened, form: InvitedForm) -> HttpResponse:
    if not ratelimit.consume(request, action="invited"):
        message = gettext("Too many people have signed up from this network. Try again in an hour.")
        raise Refusal("rate_limited", message)
    data, club = form.cleaned_data, opened.invitation.club
    user = accepting.sign_up(opened, name=data["username"], password=data["password"])
    response: HttpResponse = perform_login(
        request, user, redirect_url=club.get_absolute_url(), signup=True
    )
    welcome(request, club)
    return response


@player_action
def accept(request: HttpRequest, key: str) -> HttpResponse:
    if (opened := accepting.open_with(key.lower())) is None:
        return redirect("invitation", key)
    accepting.accept(opened, signed_in(request))
    return welcome(request, opened.invitation.club)


@require_POST
def decline(request: HttpRequest, key: str) -> HttpResponse:
    if opened := accepting.open_with(key.lower()):
        accepting.decline(opened)
    messages.info(request, gettext("The invitation has been erased, with your name and address."))
    return redirect("home")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def refuse_mail(request: HttpRequest, token: str) -> HttpResponse:
    if (digest := mailing.digest_in(token)) is None:
        return render(request, "clubs/refuse_mail.html", {"is_broken": True}, status=404)
    if request.method == "POST":
        mailing.refuse_for_good(digest)
    return render(request, "clubs/refuse_mail.html", {"is_refused": mailing.is_refused(digest)})
