import re
from datetime import timedelta

import pytest
from django.utils import timezone

from portal.notices.models import Notice
from portal.notices.services import tell
from portal.players.personal_data import erase, export
from tests.support.friend_scenes import challenge
from tests.support.staging import browser_of, player

pytestmark = pytest.mark.django_db


def tell_anna(kind="seat_given_up", about="table:a", **options):
    tell([player("anna").pk], kind, about=about, **options)
    return Notice.objects.latest("pk")


def test_a_notice_waits_on_every_page_and_device_until_its_reader_has_read_it():
    notice = tell_anna()
    browser_of("bruno").post(f"/notices/{notice.pk}/read/")
    for page in ("/", "/rules/", "/tournaments/"):
        assert "your seat was given up" in browser_of("anna").get(page).text
    browser_of("anna").post(f"/notices/{notice.pk}/read/")
    assert "your seat was given up" not in browser_of("anna").get("/").text


def test_it_is_worded_in_the_language_of_whoever_reads_it():
    tell_anna()
    assert "il tuo posto" in browser_of("anna", accept_language="it").get("/").text


def test_a_later_one_about_the_same_thing_replaces_it_and_is_not_read_with_it():
    old = tell_anna()
    tell_anna("table_ended", place=1)
    browser_of("anna").post(f"/notices/{old.pk}/read/")
    assert [notice.kind for notice in Notice.objects.all()] == ["table_ended"]


def test_one_for_later_is_not_shown_before_its_time():
    tell_anna(at=timezone.now() + timedelta(hours=1))
    assert "your seat was given up" not in browser_of("anna").get("/").text


def test_three_are_shown_at_a_time():
    for number in range(5):
        tell_anna(about=f"table:{number}")
    assert browser_of("anna").get("/").text.count("your seat was given up") == 3


def test_notices_are_part_of_a_players_data():
    tell_anna()
    assert [notice["kind"] for notice in export(player("anna"))["notices"]] == ["seat_given_up"]
    erase(player("anna"))
    assert not Notice.objects.exists()


def test_the_bell_counts_all_that_is_unread_and_its_page_lists_each_once():
    assert 'aria-label="Notices"' in browser_of("anna").get("/").text
    for number in range(5):
        tell_anna(about=f"table:{number}")
    tell_anna(about="later", at=timezone.now() + timedelta(hours=1))
    browser_of("bruno").post("/players/anna/friend/")
    challenge("carla", ["anna"])
    assert 'aria-label="Notices: 7 to read"' in browser_of("anna").get("/rules/").text
    page = browser_of("anna").get("/notices/").text
    texts = ("your seat was given up", "would like to be your friend", "challenges you")
    assert [page.count(text) for text in texts] == [5, 1, 1]


def test_reading_them_all_leaves_one_that_came_meanwhile():
    for number in range(2):
        tell_anna(about=f"table:{number}")
    listed = re.search(r'name="listed" value="(.*?)"', browser_of("anna").get("/notices/").text)[1]
    late = tell_anna(about="table:late")
    browser_of("bruno").post("/notices/read/", {"listed": late.pk})
    browser_of("anna").post("/notices/read/", {"listed": f"{listed} x {'9' * 30}"})
    assert list(Notice.objects.all()) == [late]
