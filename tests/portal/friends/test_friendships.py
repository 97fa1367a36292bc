import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.services import rulings
from portal.friends import friendships, history
from portal.friends.models import FriendRequest, Friendship
from portal.players.personal_data import erase, export
from tests.support.client import PASSWORD
from tests.support.friend_scenes import befriend
from tests.support.guests import guest, match_with_a_guest
from tests.support.people_scenes import resign_in_turn
from tests.support.staging import browser_of, player, sanction, started_table

pytestmark = pytest.mark.django_db

ASKING = "would like to be your friend"


@pytest.fixture(autouse=True)
def _people():
    for name in ("anna", "bruno", "carla"):
        player(name)


def press(name, other, button="friend"):
    return browser_of(name).post(f"/players/{other}/{button}/", follow=True).text


def page(name, path="/rules/"):
    return browser_of(name).get(path).text


def friends():
    return sorted(Friendship.objects.values_list("user__username", "friend__username"))


def link_of(name):
    return re.search(r'data-url="http://testserver(.*?)"', page(name, "/friends/"))[1]


BOTH = [("anna", "bruno"), ("bruno", "anna")]


def test_one_asks_and_the_other_accepts_and_twice_is_once():
    for _ in range(2):
        assert "Request sent" in press("anna", "BRUNO")
    assert (page("bruno").count(ASKING), friends()) == (1, [])
    for _ in range(2):
        assert "You are friends" in press("bruno", "anna")
    assert (friends(), ASKING in page("bruno")) == (BOTH, False)
    assert "bruno</bdi></a> are now friends" in page("anna")


def test_a_no_is_not_told_and_asking_again_does_not_nag_for_a_month():
    press("anna", "bruno")
    press("bruno", "anna", "drop-request")
    assert "Request sent" in page("anna", "/players/bruno/")
    assert "is_declined" not in export(player("anna"))["friend_requests_sent"][0]
    press("anna", "bruno", "drop-request")
    press("anna", "bruno")
    assert ASKING not in page("bruno")
    FriendRequest.objects.update(asked_at=timezone.now() - timedelta(days=31))
    press("anna", "bruno")
    assert ASKING in page("bruno")


def test_whoever_said_no_can_still_say_yes():
    press("anna", "bruno")
    press("bruno", "anna", "drop-request")
    press("bruno", "anna")
    assert friends() == BOTH


def test_a_withdrawn_request_cannot_be_accepted():
    press("anna", "bruno")
    press("anna", "bruno", "drop-request")
    assert ASKING not in page("bruno")
    press("bruno", "anna")
    assert (friends(), ASKING in page("anna")) == ([], True)


def test_a_no_from_a_forgotten_tab_ends_no_friendship_but_removing_does():
    befriend("anna", ["bruno"])
    press("bruno", "anna", "drop-request")
    assert friends() == BOTH
    press("bruno", "anna", "unfriend")
    assert (friends(), player("anna").notices.count()) == ([], 0)


def test_a_block_ends_a_friendship_and_the_blocked_sees_only_a_request_with_no_answer():
    press("anna", "bruno")
    press("bruno", "anna")
    press("anna", "bruno", "block")
    assert (friends(), player("anna").notices.count()) == ([], 0)

    def without_tokens(text):
        return re.sub(r'value="[\w-]{20,}"|data-session="\w+"|data-account="\d+"', "", text)

    blocked = without_tokens(press("bruno", "anna"))
    player("anna").blocks.all().delete()
    assert blocked == without_tokens(page("bruno", "/players/anna/"))


def test_nothing_of_the_blocked_reaches_their_blocker():
    press("anna", "bruno", "block")
    press("bruno", "anna")
    answer = browser_of("bruno").post(f"{link_of('anna')}accept/", follow=True)
    assert (friends(), "has made a new one" in answer.text) == ([], True)
    for path in ("/", "/friends/", "/notices/"):
        assert "bruno" not in page("anna", path)
    assert "You have blocked bruno" in press("anna", "bruno")
    browser_of("anna").post("/players/bruno/block/", {"off": ""})
    assert ASKING not in page("anna")


def test_requests_are_limited_by_the_day_and_withdrawing_buys_no_more():
    for number in range(friendships.REQUESTS_A_DAY):
        friendships.ask(user=player("anna"), other=player(f"p{number}"))
    press("anna", "p0", "drop-request")
    assert "20 friend requests a day" in press("anna", "bruno")
    press("carla", "anna")
    assert "You are friends" in press("anna", "carla")


def test_there_is_a_most_friends_on_either_side(monkeypatch):
    monkeypatch.setattr(friendships, "MOST_FRIENDS", 1)
    press("anna", "carla")
    befriend("anna", ["bruno"])
    assert "anna has no room for more friends" in press("carla", "anna")
    assert "which is the most" in press("anna", "carla")


def test_a_personal_link_makes_friends_by_a_tap_and_not_by_being_opened():
    link = link_of("anna")
    assert 'og:title" content="anna would like to be your friend' in Client().get(link).text
    assert (ASKING in page("bruno", link), friends()) == (True, [])
    assert "are friends" in browser_of("bruno").post(f"{link}accept/", follow=True).text
    assert friends() == BOTH
    assert "This is you" in browser_of("anna").post(f"{link}accept/", follow=True).text


def test_a_new_link_stops_the_old_one():
    old = link_of("anna")
    browser_of("anna").post("/friends/new-link/")
    answer = browser_of("bruno").post(f"{old}accept/", follow=True)
    assert (answer.status_code, "has made a new one" in answer.text, friends()) == (404, True, [])
    assert Client().get(link_of("anna")).status_code == 200


@pytest.mark.parametrize("arrive", [Client, guest])
def test_whoever_accepts_a_link_with_no_account_is_a_friend_once_they_have_one(arrive):
    browser = arrive()
    door = browser.post(f"{link_of('anna')}accept/", {"sign_up": ""}, follow=True)
    assert "Once you are in, you will be friends" in door.text
    fields = {"username": "ugo", "email": "ugo@example.com"}
    browser.post(
        door.redirect_chain[-1][0], fields | {"password1": PASSWORD, "password2": PASSWORD}
    )
    assert friends() == [("anna", "ugo"), ("ugo", "anna")]


def test_a_guest_is_nobodys_friend():
    maria = guest()
    assert "/accounts/login/" in maria.post("/players/anna/friend/").url
    assert "both need an account" in press("anna", maria.user.username)
    assert not FriendRequest.objects.exists()


def test_a_banned_or_deleted_player_asks_no_longer():
    for name in ("bruno", "carla"):
        press(name, "anna")
    sanction("bruno", "ban")
    erase(player("carla"))
    assert ASKING not in page("anna")


def test_recent_opponents_are_people_with_accounts_who_are_not_friends_or_blocked():
    for other in ("bruno", "carla", "dario", "elena", "bruno"):
        resign_in_turn(started_table(["franca", other]), [other])
    resign_in_turn(started_table(["franca"], bots=1), ["franca"])
    resign_in_turn(match_with_a_guest()[0], ["franca"])
    befriend("franca", ["carla"])
    press("franca", "dario", "block")
    listed = page("franca", "/friends/").split('id="opponents"')[1].split("</ul>")[0]
    assert re.findall("<bdi>(.*?)</bdi>", listed) == ["bruno", "elena"]


def test_the_score_counts_who_finished_ahead_in_the_matches_of_both():
    for names, leavers in [
        (["anna", "bruno"], ["bruno"]),
        (["anna", "bruno"], ["anna"]),
        (["anna", "bruno", "carla"], ["bruno", "anna"]),
        (["anna", "carla"], ["carla"]),
        (["anna", "bruno", "carla"], ["anna"]),
    ]:
        resign_in_turn(started_table(names), leavers)
    rulings.abort(started_table(["anna", "bruno"]))
    assert history.score(player("anna"), player("bruno")) == (2, 0, 1)
    score = page("bruno", "/players/anna/").split('id="score"')[1].split("</dl>")[0]
    assert re.findall(r"<dd>(\d+)", score) == ["1", "2"]
    assert 'id="score"' not in Client().get("/players/anna/").text
