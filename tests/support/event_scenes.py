"""Directing tournaments through admin's pages, and reading what players are told."""

from django.contrib.auth.models import Permission
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.services import play
from portal.notices.models import Notice

from .staging import browser_of, player, staff

EVENTS = "/admin/tournaments/tournament"
SERIES = "/admin/tournaments/series"


def director(name="dora", *permissions):
    """A director's browser, with these permissions besides."""
    user = player(staff(name, "Tournament director"))
    user.user_permissions.add(*Permission.objects.filter(codename__in=permissions))
    return browser_of(name)


def director_of_chips(name):
    director(name, "adjust_chips")
    return name


def do(client, pk, action, **fields):
    return client.post(f"{EVENTS}/{pk}/do/{action}/", {"reason": "because"} | fields, follow=True)


def set_result(client, pairing, **places):
    fields = {f"place_{seat.position}": places[str(seat)] for seat in pairing.table.seats.all()}
    path = f"/admin/tournaments/pairing/{pairing.pk}/do/result/"
    return client.post(path, fields | {"reason": "because"}, follow=True)


def buttons(client, pk, model="tournament"):
    page = client.get(f"/admin/tournaments/{model}/{pk}/change/")
    return {address.split("/")[-2] for _, address in page.context["staff_actions"]}


def said(response):
    return [(message.level_tag, str(message)) for message in response.context["messages"]]


def words(html):
    return " ".join(strip_tags(html).split())


def told(name):
    notices = Notice.objects.filter(user=player(name)).order_by("pk")
    return [
        words(render_to_string(n.template_name, {"facts": n.facts, "person": n.person}))
        for n in notices
    ]


def my_part(name, pk):
    """What an event's page says to this player."""
    page = browser_of(name).get(f"/tournaments/{pk}/").text
    return words(page[page.index('<div id="my-part"') : page.index('<div id="tournament"')])


def sit_down(table):
    """Everyone comes, so the match starts. Returns them in order of name."""
    people = sorted((seat.user for seat in table.seats.all()), key=str)
    for user in people:
        play.ready(code=table.code, user=user, cut="cut")
    return people
