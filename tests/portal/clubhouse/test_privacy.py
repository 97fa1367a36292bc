"""What is a club's own shows in no list that an outsider can read."""

import pytest
from django.test import Client

from games.models import Rating, Table
from games.services import seating
from tests.support import club_scenes as scenes
from tests.support.club_scenes import page, press
from tests.support.event_scenes import sit_down
from tests.support.friend_scenes import befriend
from tests.support.people_scenes import play_and_decide_tables, play_for_real, resign_in_turn
from tests.support.staging import browser_of, player, run_to_the_end
from tournaments.models import Entry, Pairing, Tournament

pytestmark = pytest.mark.django_db

EIGHT = [*scenes.MEMBERS, "elena", "fabio", "gina", "ivo"]
LISTS = [
    *("/", "/tables/", "/tournaments/", "/tournaments/season/", "/watch/", "/watch/best.json"),
    *("/sitemap.xml", "/players/", "/players/anna/", "/players/elena/", "/friends/"),
    *("/clubs/", "/clubs/aurora/", "/notices/"),
]


def test_no_list_names_a_private_event_or_table_to_an_outsider_even_a_friend():
    scenes.club(members=EIGHT, is_listed=True, admission="open")
    befriend("ugo", ["anna", "elena"])
    run_to_the_end(scenes.under_way(EIGHT, name="Segreto"), play_and_decide_tables)
    sit_down(Pairing.objects.get(tournament=scenes.under_way(name="Segreto")).table)
    scenes.plan(name="Segreto", weeks=2)
    seating.join(table=(casual := scenes.members_table("elena")), user=player("fabio"))
    sit_down(casual)
    scenes.members_table("gina")
    secrets = ["Segreto", *Table.objects.values_list("code", flat=True)]
    secrets += [event.get_absolute_url() for event in Tournament.objects.all()]
    for client in (Client(), browser_of("ugo")):
        for path in LISTS:
            text = client.get(path, follow=True).text
            assert [secret for secret in secrets if secret in text] == [], path
    assert "Segreto" in page("bruno", "/players/anna/")
    assert not Entry.objects.filter(season_points__gt=0).exists()
    assert not Rating.objects.filter(matches__gt=0).exists()


def test_a_hidden_page_answers_like_one_that_does_not_exist():
    scenes.club()
    event, table = scenes.plan(), scenes.members_table().code
    for hidden, missing in {
        "/clubs/aurora/": "/clubs/nowhere/",
        f"/tournaments/{event}/": "/tournaments/999/",
        f"/tables/{table}/": "/tables/aaaaaaaaaaaa/",
    }.items():
        assert browser_of("ugo").get(hidden).status_code == 404
        assert page("ugo", hidden) == page("ugo", missing)


def test_a_member_who_is_signed_out_is_led_back_to_the_link_from_the_chat():
    scenes.club()
    refusal = Client().get(f"/tournaments/{(event := scenes.plan())}/").text
    assert "<h1>Is this a page of your club?" in refusal
    assert f"/accounts/login/?next=%2Ftournaments%2F{event}%2F" in refusal


def test_a_rematch_at_a_members_table_is_as_hidden():
    scenes.club()
    seating.join(table=(table := scenes.members_table()), user=player("bruno"))
    sit_down(table)
    resign_in_turn(play_for_real(table.code), ["bruno"])
    press("anna", f"/tables/{table.code}/rematch/")
    assert (
        browser_of("ugo").get(Table.objects.get(rematch_of=table).get_absolute_url()).status_code
        == 404
    )


def test_a_listed_clubs_open_event_is_public_but_counts_for_nothing_and_hides_listed_names():
    scenes.club(members=EIGHT, is_listed=True)
    press("anna", scenes.invited("Anna Esposito").get_absolute_url() + "accept/")
    event = scenes.plan(name="Aperto", is_open_to_all="on")
    assert "Aperto" in page("ugo", "/tournaments/")
    scenes.check_in(event, [*EIGHT, "ugo"])
    press("olga", f"events/{event}/start/")
    run_to_the_end(event, play_and_decide_tables)
    assert not Entry.objects.filter(season_points__gt=0).exists()
    assert not Rating.objects.filter(matches__gt=0).exists()
    assert "Esposito" in page("bruno", f"/tournaments/{event}/print/")
    assert "Esposito" not in page("ugo", f"/tournaments/{event}/print/")
