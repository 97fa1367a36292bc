from itertools import permutations

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Rating, Rivalry, TableTerms
from games.services import chat, play, seating
from portal.attention.models import Attention
from portal.clubs import announcing
from portal.players.models import Report
from tests.support import club_scenes, puzzle_scenes
from tests.support.counted import count_everything
from tests.support.people_scenes import play_and_decide_tables
from tests.support.staging import (
    browser_of,
    entered,
    player,
    run_to_the_end,
    running_tournament,
    start_time_comes,
    started_table,
    superuser,
)

pytestmark = pytest.mark.django_db


def a_days_play(day):
    """One of everything that a page can list. Returns a finished event, larger each day."""
    start_time_comes(
        event := entered(8 + day, starts_in=60, format="swiss", swiss_rounds=2, buy_in=5)
    )
    run_to_the_end(event, play_and_decide_tables)
    player("boss").puzzle_results.create(puzzle=puzzle_scenes.stored(days_ago=day))
    running_tournament(2, stem=f"busy{day}_")
    code = started_table([f"a{day}", f"b{day}"])
    chat.say(code=code, user=player(f"a{day}"), text="hi", is_phrase=False)
    seating.open_table(host=player(f"host{day}"), terms=TableTerms(4), bots=1)
    Report.objects.create(reporter=player(f"a{day}"), subject=player(f"b{day}"))
    Rating.objects.update(matches=10)
    everyone = Rating.objects.values_list("user", flat=True)
    Rivalry.objects.bulk_create(
        (Rivalry(user_id=one, opponent_id=other) for one, other in permutations(everyone, 2)),
        ignore_conflicts=True,
    )
    for _ in range(3):
        play.resign(code=started_table([f"a{day}", f"b{day}"]), user=player(f"a{day}"))
    count_everything()
    return event


def test_no_page_makes_more_queries_as_there_is_more_to_list():
    boss = browser_of(superuser("boss"))

    def counts(event):
        player_id = player("entrant0").pk
        paths = [
            *("/", "/tables/", "/tournaments/", "/tournaments/season/", "/players/", "/chips/"),
            *("/puzzles/", "/puzzles/today/"),
            *("/players/entrant0/", "/admin/", f"/admin/accounts/user/{player_id}/change/"),
            *(f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry),
            *("/tournaments/{}/", "/tournaments/{}/rounds/1/", "/tournaments/{}/standings.csv"),
            "/admin/tournaments/tournament/{}/change/",
        ]
        found = {}
        for path in paths * 2:
            with CaptureQueriesContext(connection) as queries:
                assert boss.get(path.format(event)).status_code == 200
            found[path] = len(queries)
        return found

    few = counts(a_days_play(0))
    for day in (1, 2):
        event = a_days_play(day)
    assert counts(event) == few


def test_no_page_of_a_club_makes_more_queries_as_it_grows():
    club, league = club_scenes.club(members=()), club_scenes.league(evenings=9)
    olga = browser_of("olga")

    def counts_after_a_week(names):
        for name in names:
            slip = club_scenes.invited(f"Socio {name}").get_absolute_url()
            club_scenes.press(name, f"{slip}accept/")
            club_scenes.invited(f"Amico {name}")
            Attention.objects.create(user=player(name), process="web.a")
        over = club_scenes.evening(names, league=league)
        live = club_scenes.under_way(names, league=league)
        club_scenes.members_table(names[0])
        announcing.post(club.pk, "Ciao", by=player("olga"))
        own = ["", "members/", "invitations/", "log/", "events/", "leagues/", f"events/{live}/"]
        own += [f"leagues/{league}/", f"leagues/{league}/table.xlsx", f"events/{over}/"]
        paths = [f"/clubs/aurora/{path}" for path in own]
        paths += ["/", "/clubs/", f"/tournaments/{over}/standings.xlsx"]
        found = []
        for path in paths * 2:
            with CaptureQueriesContext(connection) as queries:
                assert olga.get(path).status_code == 200
            found.append(len(queries))
        return found[len(paths) :]

    few = counts_after_a_week(["anna", "bruno"])
    assert counts_after_a_week([f"socio{number}" for number in range(9)]) == few
