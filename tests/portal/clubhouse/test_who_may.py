"""Every route of a club, its events and its tables. `tests/stack/test_clubs.py` has the sockets."""

from io import BytesIO

import pytest
from django.core import signing
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from games.models import Review, Table
from portal.clubs import joining
from portal.clubs.invitations import mailing
from tests.support import club_scenes as scenes
from tests.support.event_scenes import sit_down
from tests.support.reviews import reviewed
from tests.support.staging import browser_of, play_moves, player, staff
from tests.support.who_may import OF_CLUBS, all_routes, is_allowed
from tournaments.lifecycle import directing
from tournaments.models import Pairing, Tournament

pytestmark = pytest.mark.django_db

OWNER = {"olga"}
ORGANISERS = OWNER | {"organiser"}
MEMBERS = ORGANISERS | {"member"}
INSIDE = MEMBERS | {"moderator"}
# The rival organises another club.
SIGNED_IN = INSIDE | {"outsider", "rival"}
ALL = SIGNED_IN | {"visitor"}
NOBODY = set()

CLUB, DESK = "/clubs/aurora", "/clubs/aurora/events"
WHO_MAY = {
    "GET /clubs/": ALL,
    "POST /clubs/new/": SIGNED_IN,
    "GET /clubs/join/{link}/": ALL,
    "POST /clubs/join/{link}/accept/": SIGNED_IN,
    "GET /invitations/{slip}/": ALL,
    "POST /invitations/{slip}/accept/": SIGNED_IN,
    "POST /invitations/{slip}/decline/": ALL,
    "POST /invitations/refuse/{refusal}/": ALL,
    "GET /invitations/not-a-key/": NOBODY,
    f"GET {CLUB}/": ALL,
    "GET /clubs/hidden/": {"olga", "moderator"},
    "POST /clubs/hidden/join/": {"olga"},
    f"POST {CLUB}/join/": SIGNED_IN,
    f"POST {CLUB}/leave/": SIGNED_IN - OWNER,
    f"GET {CLUB}/log/": INSIDE,
    f"GET {CLUB}/members/": INSIDE,
    f"GET {CLUB}/events/": INSIDE,
    f"GET {CLUB}/leagues/": INSIDE,
    f"GET {CLUB}/leagues/{{league}}/": INSIDE,
    f"GET {CLUB}/leagues/{{league}}/print/": INSIDE,
    f"GET {CLUB}/leagues/{{league}}/table.xlsx": INSIDE,
    f"POST {CLUB}/tables/new/": MEMBERS,
    f"POST {CLUB}/announce/": ORGANISERS,
    f"POST {CLUB}/unannounce/": ORGANISERS,
    f"POST {CLUB}/settings/": OWNER,
    f"POST {CLUB}/settings/new-link/": ORGANISERS,
    "POST /clubs/hidden/settings/close/": OWNER,
    # An evening is in play.
    f"POST {CLUB}/settings/close/": NOBODY,
    f"POST {CLUB}/members/answer/ name=asker": ORGANISERS,
    f"POST {CLUB}/members/allow-back/": ORGANISERS,
    f"POST {CLUB}/members/remove/": ORGANISERS,
    f"POST {CLUB}/members/make-organiser/": OWNER,
    f"POST {CLUB}/members/make-owner/": OWNER,
    f"POST {CLUB}/members/make-member/ name=organiser": OWNER,
    f"POST {CLUB}/members/import/": ORGANISERS,
    f"POST {CLUB}/members/import/confirm/": ORGANISERS,
    f"GET {CLUB}/invitations/": ORGANISERS,
    f"POST {CLUB}/invitations/": ORGANISERS,
    f"POST {CLUB}/invitations/mail/": ORGANISERS,
    f"POST {CLUB}/invitations/withdraw/": ORGANISERS,
    f"GET {CLUB}/invitations/slips/": ORGANISERS,
    f"POST {CLUB}/leagues/new/": ORGANISERS,
    f"POST {CLUB}/leagues/{{league}}/edit/": ORGANISERS,
    f"POST {CLUB}/leagues/{{league}}/close/": ORGANISERS,
    f"POST {DESK}/new/": ORGANISERS,
    f"GET {DESK}/new/length/": ORGANISERS,
    f"GET {DESK}/{{live}}/": ORGANISERS,
    f"POST {DESK}/{{coming}}/start/": ORGANISERS,
    f"POST {DESK}/{{coming}}/wait/": ORGANISERS,
    f"POST {DESK}/{{coming}}/move/": ORGANISERS,
    f"POST {DESK}/{{coming}}/league/": ORGANISERS,
    f"POST {DESK}/{{coming}}/end-series/": ORGANISERS,
    f"POST {DESK}/{{live}}/pause/": ORGANISERS,
    f"POST {DESK}/{{live}}/resume/": ORGANISERS,
    f"POST {DESK}/{{live}}/announce/": ORGANISERS,
    f"POST {DESK}/{{live}}/unannounce/": ORGANISERS,
    f"POST {DESK}/{{live}}/cancel/": ORGANISERS,
    f"POST {DESK}/{{live}}/rounds/1/tables/1/": ORGANISERS,
    # Aurora's own, asked for by way of the rival's club.
    "GET /clubs/borgo/events/{live}/": NOBODY,
    "POST /clubs/borgo/events/{live}/cancel/": NOBODY,
    "POST /clubs/borgo/events/{live}/rounds/1/tables/1/": NOBODY,
    "GET /clubs/borgo/leagues/{league}/": NOBODY,
    "POST /clubs/borgo/leagues/{league}/close/": NOBODY,
    "POST /clubs/borgo/events/new/ league={league}": NOBODY,
    # One of the portal's own events.
    f"POST {DESK}/{{public}}/cancel/": NOBODY,
    "GET /admin/tournaments/tournament/{live}/change/": NOBODY,
    "POST /admin/clubs/club/{club}/do/close/": {"moderator"},
    "GET /tournaments/{live}/": INSIDE,
    "GET /tournaments/{live}/rounds/1/": INSIDE,
    "GET /tournaments/{live}/rounds/1/print/": INSIDE,
    "GET /tournaments/{live}/print/": INSIDE,
    "GET /tournaments/{live}/watch/": INSIDE,
    "GET /tournaments/{live}/standings.csv": INSIDE,
    "GET /tournaments/{live}/standings.xlsx": INSIDE,
    "GET /tournaments/{coming}/event.ics": INSIDE,
    "POST /tournaments/{coming}/join/": MEMBERS,
    "POST /tournaments/{coming}/check-in/": INSIDE,
    "POST /tournaments/{coming}/remind/": INSIDE,
    "POST /tournaments/{coming}/decline/": INSIDE,
    "POST /tournaments/{coming}/withdraw/": INSIDE,
    "GET /tables/{playing}/": INSIDE,
    "GET /tables/{over}/record.json": INSIDE,
    "GET /tables/{over}/replay/": INSIDE,
    "POST /tables/{over}/review/": INSIDE,
    "GET /tables/{over}/retry/{marked}/": INSIDE,
    "GET /tables/{waiting}/": INSIDE,
    "GET /tables/{waiting}/qr.svg": INSIDE,
    "GET /tables/{waiting}/invitation.ics": INSIDE,
    "POST /tables/{waiting}/join/": MEMBERS,
    "POST /tables/{waiting}/decline/": INSIDE,
    # These are for whoever sits there.
    **{
        f"POST /tables/{{{table}}}/{act}/": NOBODY
        for table, acts in {
            "waiting": ("leave", "remove", "bots", "invite", "regroup"),
            "over": ("rematch", "again"),
        }.items()
        for act in acts
    },
}


@pytest.fixture
def places(settings):
    settings.HAS_MAIL_SERVER = True
    club = scenes.club(
        members=(*scenes.MEMBERS, "member"), organisers=["organiser"], admission="request"
    )
    scenes.club("Borgo", owner="rival", members=())
    scenes.club("Hidden", members=())
    staff("moderator", "Moderator")
    joining.join(club.pk, player("asker"))
    for name in ORGANISERS:
        scenes.confirm_the_address_of(name)
    over = scenes.under_way(["anna", "bruno"])
    sit_down(played := Pairing.objects.get(tournament=over).table)
    play_moves(played.code)
    scenes.finish(over, ["anna", "bruno"])
    live = scenes.under_way(["anna", "bruno"])
    scenes.check_in(coming := scenes.plan(weeks=2), ["carla", "dario"])
    directing.post_announcement(Tournament.objects.get(pk=live), "Ciao")
    Table.objects.filter(pk=(waiting := scenes.members_table()).pk).update(meets_at=timezone.now())
    return {
        "club": club.pk,
        "link": club.link_key,
        "slip": scenes.invited("Ugo", "ugo@example.com").key,
        "refusal": mailing._SIGNER.sign("a-digest"),
        "league": scenes.league(),
        "live": live,
        "coming": coming,
        "public": Tournament.objects.create(name="Coppa").pk,
        "playing": Pairing.objects.get(tournament=live).table.code,
        "over": reviewed(played.code),
        "marked": Review.objects.get().remarks[0]["step"],
        "waiting": waiting.code,
    }


def fields_for(places, *own):
    (file := BytesIO(b"Nome\nLia")).name = "soci.csv"
    return {
        **scenes.EVENING | scenes.LEAGUE,
        **{"name": "anna", "day": scenes.in_days(3), "text": "x", "why": "x", "reason": "x"},
        **{"seats": 2, "mode": "deals", "target": 1, "id": 1, "place_0": 1, "place_1": 2},
        "file": file,
        "people": signing.dumps([["Lia", ""]], salt=f"member list of club {places['club']}"),
        **dict(field.split("=") for field in own),
    }


def test_each_route_lets_in_exactly_those_who_may(places):
    browsers = {role: Client() if role == "visitor" else browser_of(role) for role in ALL}

    def who_is_allowed(method, path, *own):
        return {r for r in ALL if is_allowed(browsers[r], method, path, fields_for(places, *own))}

    assert {route: who_is_allowed(*route.format(**places).split()) for route in WHO_MAY} == WHO_MAY


def test_the_table_leaves_out_no_route_that_takes_a_club_an_event_or_a_table(places):
    listed = {resolve(route.format(**places).split()[1]).route for route in WHO_MAY}
    bound = {r for r in all_routes() if r.startswith((*OF_CLUBS, "tournaments/<", "tables/<"))}
    assert bound - listed == set()
