"""Every route, as each kind of person, against one table of who may do what.

A club's routes have their own, in `clubhouse/test_who_may.py`.
"""

from functools import partial

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from games.models import Table, TableTerms
from games.services import seating
from portal.friends import friendships
from portal.players.models import Report
from tests.support import puzzle_scenes
from tests.support.friend_scenes import befriend
from tests.support.guests import guest, invitation
from tests.support.reviews import reviewed, table_with_a_missed_close
from tests.support.staging import (
    browser_of,
    player,
    running_tournament,
    staff,
    started_table,
    tournament,
)
from tests.support.who_may import OF_CLUBS, all_routes, is_allowed
from tournaments.models import Pairing

pytestmark = pytest.mark.django_db

ALL = {"visitor", "guest", "player", "other", "moderator", "director"}
PLAYING = ALL - {"visitor"}
SIGNED_IN = PLAYING - {"guest"}
STAFF = {"moderator", "director"}
NOBODY = set()

# The player sits at each table and has entered each event. The director directs `mine` and `live`.
WHO_MAY = {
    "GET /": ALL,
    "GET /rules/": ALL,
    "GET /learn/": ALL,
    "GET /puzzles/": ALL,
    "GET /puzzles/today/": ALL,
    "GET /puzzles/1/": ALL,
    "GET /puzzles/{tomorrow}/": NOBODY,
    "POST /puzzles/another/": ALL,
    "POST /puzzles/1/another/": ALL,
    "POST /puzzles/1/give-up/": ALL,
    "POST /puzzles/{tomorrow}/give-up/": NOBODY,
    "GET /privacy/": ALL,
    "GET /terms/": ALL,
    "GET /translations.js": ALL,
    "GET /watch/": ALL,
    "GET /watch/best.json": ALL,
    "GET /robots.txt": ALL,
    "GET /sitemap.xml": ALL,
    "POST /guest/": ALL,
    "POST /language/": ALL,
    "POST /notices/1/read/": ALL,
    "GET /notices/": PLAYING,
    "POST /notices/read/": PLAYING,
    "GET /friends/": SIGNED_IN,
    "GET /friends/challenge/": SIGNED_IN,
    "POST /friends/new-link/": SIGNED_IN,
    "GET /friends/link/{link}/": ALL,
    "POST /friends/link/{link}/accept/": SIGNED_IN - {"player"},
    "POST /players/player/friend/": SIGNED_IN - {"player"},
    "POST /players/player/challenge/": SIGNED_IN - {"player"},
    "POST /players/player/drop-request/": PLAYING - {"player"},
    "POST /players/player/unfriend/": PLAYING - {"player"},
    "POST /settings/friends/": PLAYING,
    "GET /settings/notifications/": PLAYING,
    "GET /push/key/": ALL,
    "GET /push/is-true/a-key/": ALL,
    # These need JSON, or a token from a mail. tests/portal/notifications has who may.
    "POST /push/subscriptions/": NOBODY,
    "POST /unsubscribe/1.a-token/": NOBODY,
    "POST /tables/{over}/again/": {"player"},
    "POST /tables/{private}/invite/": {"player"},
    "POST /tables/{private}/regroup/": {"player"},
    "POST /tables/{private}/decline/": PLAYING,
    "GET /chips/": SIGNED_IN,
    "POST /chips/top-up/": SIGNED_IN,
    "GET /players/": ALL,
    "GET /players/player/": ALL,
    "POST /players/player/block/": PLAYING - {"player"},
    "POST /players/player/report/": PLAYING - {"player"},
    "GET /settings/": PLAYING,
    "POST /settings/preferences/": PLAYING,
    "POST /settings/avatar/": PLAYING,
    "GET /settings/my-data.json": PLAYING,
    "GET /settings/delete/": PLAYING,
    "GET /tables/": ALL,
    "POST /tables/new/": SIGNED_IN,
    "POST /tables/play/": PLAYING,
    "GET /tables/{playing}/": ALL,
    "POST /tables/{waiting}/join/": PLAYING,
    "POST /tables/{waiting}/remove/": {"player"},
    "GET /tables/{waiting}/qr.svg": ALL,
    "GET /tables/{waiting}/invitation.ics": ALL,
    "POST /tables/{waiting}/leave/": {"player"},
    "POST /tables/{waiting}/bots/": {"player"},
    "POST /tables/{over}/rematch/": {"player"},
    "GET /tables/{over}/record.json": ALL,
    "GET /tables/{over}/replay/": ALL,
    "POST /tables/{over}/review/": ALL,
    "GET /tables/{over}/retry/{marked}/": ALL,
    "POST /tables/{playing}/review/": NOBODY,
    "GET /tables/{playing}/retry/1/": NOBODY,
    "GET /tables/{playing}/record.json": NOBODY,
    "GET /tables/{playing}/replay/": NOBODY,
    "GET /tournaments/": ALL,
    "GET /tournaments/season/": ALL,
    "GET /tournaments/season/2020/1/": ALL,
    "GET /tournaments/{live}/": ALL,
    "GET /tournaments/{live}/rounds/1/": ALL,
    "GET /tournaments/{live}/watch/": ALL,
    "GET /tournaments/{live}/standings.csv": ALL,
    "GET /tournaments/{live}/standings.xlsx": ALL,
    "GET /tournaments/{live}/print/": ALL,
    "GET /tournaments/{live}/rounds/1/print/": ALL,
    "GET /tournaments/{mine}/event.ics": ALL,
    "POST /tournaments/{mine}/join/": SIGNED_IN,
    "POST /tournaments/{mine}/decline/": SIGNED_IN,
    "POST /tournaments/{mine}/withdraw/": SIGNED_IN,
    "POST /tournaments/{mine}/remind/": SIGNED_IN,
    "POST /tournaments/{checking_in}/check-in/": SIGNED_IN,
    "GET /accounts/login/": ALL,
    "GET /accounts/logout/": ALL,
    "GET /accounts/signup/": ALL,
    "GET /accounts/inactive/": ALL,
    "GET /accounts/confirm-email/": ALL,
    "GET /accounts/confirm-email/a-key/": ALL,
    "GET /accounts/password/reset/": ALL,
    "GET /accounts/password/reset/done/": ALL,
    "GET /accounts/password/reset/key/1-a-key/": ALL,
    "GET /accounts/password/reset/key/done/": ALL,
    "GET /accounts/3rdparty/login/cancelled/": ALL,
    "GET /accounts/social/login/cancelled/": ALL,
    "GET /accounts/email/": SIGNED_IN,
    "GET /accounts/sessions/": SIGNED_IN,
    "GET /accounts/password/change/": SIGNED_IN,
    "GET /accounts/password/set/": SIGNED_IN,
    "GET /accounts/reauthenticate/": SIGNED_IN,
    "GET /accounts/3rdparty/": SIGNED_IN,
    "GET /accounts/social/connections/": SIGNED_IN,
    "GET /accounts/2fa/": SIGNED_IN,
    "GET /accounts/2fa/totp/activate/": SIGNED_IN,
    # These only lead on, to the page that asks for the password or to the home page.
    "GET /accounts/2fa/recovery-codes/generate/": SIGNED_IN,
    "GET /accounts/reauthenticate/code/": SIGNED_IN,
    "GET /accounts/reauthenticate/code/confirm/": SIGNED_IN,
    "GET /accounts/2fa/authenticate/": SIGNED_IN,
    "GET /accounts/login/code/confirm/": SIGNED_IN,
    "GET /accounts/2fa/reauthenticate/": SIGNED_IN,
    # These need a second factor, or a Google sign-in that is half done. Nobody here has either.
    "GET /accounts/2fa/totp/deactivate/": NOBODY,
    "GET /accounts/2fa/recovery-codes/": NOBODY,
    "GET /accounts/2fa/recovery-codes/download/": NOBODY,
    "GET /accounts/3rdparty/signup/": NOBODY,
    "GET /accounts/social/signup/": NOBODY,
    "GET /accounts/3rdparty/login/error/": NOBODY,
    "GET /accounts/social/login/error/": NOBODY,
    "GET /admin/": STAFF,
    "GET /admin/accounts/user/": {"moderator"},
    "POST /admin/accounts/user/{user}/change/": NOBODY,
    "POST /admin/accounts/user/{user}/password/": NOBODY,
    "POST /admin/accounts/user/{user}/do/mute/": {"moderator"},
    "POST /admin/accounts/user/{user}/do/ban/": {"moderator"},
    "POST /admin/accounts/user/{user}/do/chips/": NOBODY,
    "GET /admin/clubs/club/": {"moderator"},
    "GET /admin/friends/challenge/": {"moderator"},
    "GET /admin/friends/friendrequest/": {"moderator"},
    "GET /admin/games/table/": {"moderator"},
    "POST /admin/games/table/{table}/do/abort/": {"moderator"},
    "POST /admin/games/table/{table}/do/remove-chat/": {"moderator"},
    "GET /admin/players/report/": {"moderator"},
    "POST /admin/players/report/{report}/do/close/": {"moderator"},
    "GET /admin/tournaments/series/": {"director"},
    "GET /admin/tournaments/tournament/": {"director"},
    "GET /admin/tournaments/tournament/add/": {"director"},
    "GET /admin/tournaments/tournament/{mine}/change/": {"director"},
    "POST /admin/tournaments/tournament/{mine}/do/cancel/": {"director"},
    "POST /admin/tournaments/tournament/{mine}/delete/": NOBODY,
    "GET /admin/tournaments/tournament/{checking_in}/change/": NOBODY,
    "GET /admin/tournaments/tournament/{checking_in}/history/": NOBODY,
    "POST /admin/tournaments/tournament/{checking_in}/do/cancel/": NOBODY,
    "GET /admin/tournaments/pairing/": {"director"},
    "POST /admin/tournaments/pairing/{pairing}/do/result/": {"director"},
    "POST /admin/tournaments/pairing/{anothers_pairing}/do/result/": NOBODY,
}
FIELDS = {
    "avatar": "cat",
    "challengers": "anyone",
    "seats": 2,
    "mode": "deals",
    "target": 1,
    "text": "x",
    "reason": "x",
    "language": "en",
}
FIELDS["name"] = "Ugo"


@pytest.fixture
def places():
    director, me = player(staff("director", "Tournament director")), player("player")
    staff("moderator", "Moderator")
    live = running_tournament(2, director=director)
    anothers = running_tournament(2, stem="elsewhere")
    over = table_with_a_missed_close(["player", "rival"])
    playing = started_table(["player", "rival"])
    Table.objects.get(code=playing).chat.create(user=me, text="hi", is_from_watcher=False)
    for name in ("player", "other"):
        befriend(name, [FIELDS["name"]])
    seating.join(table=(private := invitation("player", seats=3)), user=player("rival"))
    for number in (None, 1, 2):
        puzzle_scenes.stored(number=number)
    return {
        "tomorrow": puzzle_scenes.stored(days_ago=-1).key,
        "link": friendships.settings_of(me).link_key,
        "private": private.code,
        "waiting": seating.open_table(host=me, terms=TableTerms(3), meets_at=timezone.now()).code,
        "playing": playing,
        "over": reviewed(over["code"]),
        "marked": over["step"],
        "table": Table.objects.get(code=playing).pk,
        "live": live,
        "mine": tournament(director=director, starts_in=9000),
        "checking_in": tournament(starts_in=60, check_in_minutes=10),
        "pairing": Pairing.objects.get(tournament=live).pk,
        "anothers_pairing": Pairing.objects.get(tournament=anothers).pk,
        "user": player("rival").pk,
        "report": Report.objects.create(reporter=me, subject=player("rival")).pk,
    }


@pytest.fixture
def who_is_allowed(places):
    browsers = {
        role: {"visitor": Client, "guest": guest}.get(role, partial(browser_of, role))()
        for role in ALL
    }
    return lambda *request: {role for role in ALL if is_allowed(browsers[role], *request, FIELDS)}


def test_each_route_lets_in_exactly_those_who_may(places, who_is_allowed):
    found = {route: who_is_allowed(*route.format(**places).split()) for route in WHO_MAY}
    assert found == WHO_MAY


def test_the_table_leaves_no_route_out(places):
    listed = {resolve(route.format(**places).split()[1]).route for route in WHO_MAY}
    others = {route for route in all_routes() if not route.startswith(OF_CLUBS)}
    assert others <= listed


def test_any_admin_list_that_is_not_in_the_table_is_for_superusers_alone(
    who_is_allowed, admin_client
):
    lists = [
        f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        for model in admin.site._registry
    ]
    for path in lists:
        assert admin_client.get(path).status_code == 200
        assert who_is_allowed("GET", path) == WHO_MAY.get(f"GET {path}", NOBODY)
