"""Guests, made as a browser makes them."""

from django.test import Client

from games.models import TableTerms
from games.services import play, seating
from portal.accounts.models import User

from .staging import player


def guest(name="Maria", at=""):
    """Django's test client, whose guest is its `user`."""
    browser = Client()
    assert browser.post("/guest/", {"name": name, "next": at}).status_code == 302
    browser.user = User.objects.get(pk=browser.session["_auth_user_id"])
    return browser


def invitation(host="franca", seats=2, clock="slow", **options):
    options = {"is_private": True} | options
    return seating.open_table(host=player(host), terms=TableTerms(seats, clock=clock), **options)


def match_with_a_guest(**options):
    table = invitation(**options)
    maria = guest(at=table.get_absolute_url())
    for user in (player("franca"), maria.user):
        play.ready(code=table.code, user=user, cut="cut")
    return table.code, maria
