from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Table, TableTerms
from games.services import play, presence, seating
from portal.friends import challenges
from portal.friends.models import Challenge
from portal.pages.banners import banners_for
from portal.pages.readers import Reader
from portal.players import blocking
from portal.refusals import Refusal
from tests.support.client import PASSWORD
from tests.support.friend_scenes import befriend, challenge
from tests.support.guests import invitation, match_with_a_guest
from tests.support.people_scenes import resign_in_turn
from tests.support.staging import browser_of, player, sanction, started_table

pytestmark = pytest.mark.django_db

CALL = "anna</bdi> challenges you"


@pytest.fixture(autouse=True)
def _friends():
    befriend("anna", ["bruno", "carla", "dario"])


@pytest.fixture
def open_at():
    sockets = []

    def open_at(name, code):
        sockets.append(presence.open_socket(code=code, user_id=player(name).pk))
        presence.record(sockets[-1])

    yield open_at
    for socket in sockets:
        presence.close_socket(socket)


def post(name, path, /, **fields):
    return browser_of(name).post(path, fields, follow=True)


def table_of(answer):
    return Table.objects.get(code=answer.redirect_chain[-1][0].split("/")[2])


def page(name, path="/rules/"):
    return browser_of(name).get(path).text


def at_table(name, code):
    reader = Reader(player(name), code)
    context = {"user": reader.user, "notices": banners_for([reader])[reader]}
    return render_to_string("notices/_at_table.html", context)


def block(name, other):
    blocking.set_blocked(user=player(name), other=player(other), is_blocked=True)


def test_a_first_challenge_is_a_private_deal_with_no_clock():
    table = table_of(post("anna", "/players/bruno/challenge/"))
    assert (table.terms, table.is_private) == (TableTerms(2, clock="none"), True)
    assert CALL in page("bruno")
    assert CALL not in page("carla")


def test_it_has_the_terms_last_used_with_people_unless_others_are_given():
    terms = {"mode": "points", "target": 101, "clock": "fast", "house_rules": ("re_entry",)}
    started_table(["carla", "anna", "dario"], **terms)
    started_table(["anna"], bots=1, clock="none")
    assert "A challenge is: to 101 points · 20 seconds a turn" in page("anna", "/")
    assert table_of(post("anna", "/players/bruno/challenge/")).terms == TableTerms(2, **terms)
    slower = table_of(post("anna", "/players/carla/challenge/", clock="slow"))
    assert slower.terms == TableTerms(2, **terms | {"clock": "slow"})
    short = table_of(post("anna", "/players/dario/challenge/", mode="deals", target=3))
    assert short.terms == TableTerms(2, "deals", 3, "slow")
    assert "1 to 20 deals" in post("anna", "/players/bruno/challenge/", target=21).text


def test_challenging_again_or_back_leads_to_the_same_table():
    tables = [table_of(post("anna", "/players/bruno/challenge/")) for _ in range(2)]
    tables += [table_of(post("bruno", "/players/anna/challenge/", clock="fast")) for _ in range(2)]
    tables.append(table_of(post("anna", "/players/bruno/challenge/")))
    assert (len(set(tables)), Challenge.objects.count(), tables[0].seats.count()) == (1, 1, 2)


def test_the_challenger_sees_who_has_accepted_declined_left_or_not_answered():
    befriend("anna", ["elena"])
    ids = [player(name).pk for name in ("bruno", "carla", "dario", "elena")]
    table = table_of(post("anna", "/friends/challenge/", people=ids))
    url = table.get_absolute_url()
    for name, button in [("bruno", "join"), ("carla", "decline"), ("dario", "join")]:
        post(name, f"{url}{button}/")
    assert "dario</bdi> has sat down" in page("anna")
    post("dario", f"{url}leave/")
    room = " ".join(at_table("anna", table.code).split())
    for name, answer in [("carla", "has said no"), ("dario", "has left"), ("elena", "has not")]:
        assert f'{name}</bdi></strong> <span class="tag">{answer}' in room
    assert ("bruno" in room, "has declined" in room, table.size) == (False, False, 5)
    assert "carla</bdi> has declined your challenge" in page("anna")
    assert "has sat down" not in page("anna")
    assert page("anna", "/").count("</bdi> has not answered yet") == 1
    assert [CALL in page(name) for name in ("bruno", "carla", "dario", "elena")] == [0, 0, 0, 1]


def test_the_last_no_closes_a_table_unless_its_challenger_is_there(open_at):
    watched, left_alone = challenge("anna", ["bruno"]), challenge("anna", ["carla"])
    open_at("anna", watched)
    for name, code in [("bruno", watched), ("carla", left_alone)] * 2:
        post(name, f"/tables/{code}/decline/")
    assert list(Table.objects.order_by("pk").values_list("status", flat=True)) == [
        "waiting",
        "finished",
    ]
    assert page("anna").count("has declined your challenge. The table has closed.") == 1
    assert "has said no" in at_table("anna", watched)


@pytest.mark.parametrize(
    "lapse",
    [
        lambda table: seating.leave(code=table.code, user=player("anna")),
        lambda table: seating.fill_with_bots(code=table.code, user=player("anna")),
        lambda table: seating.join(table=table, user=player("carla")),
        lambda table: sanction("anna", "ban"),
        lambda table: block("bruno", "anna"),
        lambda table: block("anna", "bruno"),
    ],
)
def test_a_challenge_that_cannot_be_accepted_is_not_shown(lapse):
    lapse(Table.objects.get(code=challenge("anna", ["bruno"], clock="slow")))
    assert CALL not in page("bruno")


def test_after_a_no_the_same_table_calls_again_and_the_home_page_says_whose_it_was(open_at):
    open_at("anna", code := challenge("anna", ["bruno"]))
    post("bruno", f"/tables/{code}/decline/")
    assert "bruno</bdi> has said no" in page("anna", "/")
    assert table_of(post("anna", "/players/bruno/challenge/")).code == code
    assert (CALL in page("bruno"), "has said no" in page("anna", "/")) == (True, False)


def test_when_its_challenger_leaves_nobody_is_said_to_be_awaited_and_another_may_invite():
    befriend("bruno", ["carla"])
    code = challenge("anna", ["bruno", "carla"])
    assert "Also: <bdi>bruno</bdi>" in page("carla")
    post("bruno", f"/tables/{code}/join/")
    post("anna", f"/tables/{code}/leave/")
    assert "has not answered" not in at_table("bruno", code)
    post("bruno", f"/tables/{code}/invite/", name="carla")
    assert "bruno</bdi> challenges you" in page("carla")


def test_the_host_plays_with_those_who_came_and_nobody_is_told_of_what_is_over():
    code = challenge("anna", ["bruno", "carla", "dario"], target=3)
    assert table_of(post("anna", f"/tables/{code}/regroup/")).code == code
    post("bruno", f"/tables/{code}/join/")
    post("carla", f"/tables/{code}/decline/")
    assert ["regroup" in at_table(name, code) for name in ("anna", "bruno")] == [True, False]
    smaller = table_of(post("anna", f"/tables/{code}/regroup/"))
    assert (smaller.terms, smaller.is_private) == (TableTerms(2, target=3, clock="none"), True)
    assert [str(seat) for seat in smaller.seats.all()] == ["anna", "bruno"]
    assert f'href="/tables/{smaller.code}/" data-follow' in at_table("bruno", code)
    assert (CALL in page("dario"), "has declined" in page("anna")) == (False, False)
    post("anna", f"/tables/{code}/regroup/")
    assert Table.objects.count() == 2


def test_a_no_does_not_close_a_table_that_was_there_anyway():
    table = invitation("anna")
    post("anna", f"/tables/{table.code}/invite/", name="bruno")
    post("bruno", f"/tables/{table.code}/decline/")
    assert Table.objects.get().status == "waiting"
    assert "has declined your challenge." in page("anna")


def test_the_no_of_someone_blocked_since_is_not_told():
    code = challenge("anna", ["bruno"])
    block("anna", "bruno")
    post("bruno", f"/tables/{code}/decline/")
    assert "bruno" not in page("anna", "/notices/")


def test_a_challenge_to_ones_blocker_looks_like_any_other_and_never_arrives():
    block("bruno", "anna")
    table = table_of(post("anna", "/players/bruno/challenge/"))
    assert "has not answered yet" in at_table("anna", table.code)
    assert "anna" not in page("bruno", "/notices/")
    assert "You have blocked anna" in post("bruno", "/players/anna/challenge/").text


def test_nobody_is_called_to_sit_with_someone_whom_they_have_blocked():
    block("bruno", "carla")
    post("carla", f"/tables/{challenge('anna', ['bruno', 'carla'])}/join/")
    assert CALL not in page("bruno")


@pytest.mark.parametrize(
    ("choice", "who_may"), [("anyone", {"anna", "ugo"}), ("friends", {"anna"}), ("nobody", set())]
)
def test_a_player_chooses_who_may_challenge_them(choice, who_may):
    post("bruno", "/settings/friends/", challengers=choice)
    for name in ("anna", "ugo"):
        is_refused = "note error" in post(name, "/players/bruno/challenge/").text
        assert is_refused == (name not in who_may)
    assert {each.challenger.username for each in Challenge.objects.all()} == who_may
    assert Table.objects.count() == len(who_may)


def test_one_person_can_be_challenged_in_vain_only_so_often():
    for _ in range(challenges.UNACCEPTED_A_DAY):
        post("bruno", f"/tables/{challenge('anna', ['bruno'])}/decline/")
    assert "challenged bruno often today" in post("anna", "/players/bruno/challenge/").text
    assert not Table.objects.filter(status="waiting").exists()
    Challenge.objects.update(called_at=timezone.now() - timedelta(hours=25))
    assert table_of(post("anna", "/players/bruno/challenge/"))


def test_challenges_are_limited_by_the_hour():
    for table in range(6):
        challenge("anna", [f"p{table}{seat}" for seat in range(5)])
    with pytest.raises(Refusal, match="30 challenges an hour"):
        challenge("anna", ["bruno"])


@pytest.mark.parametrize(
    ("names", "why"),
    [
        ([], "at least one"),
        (["ugo"], "no longer your friend"),
        (list("abcdef"), "you and 5 friends"),
    ],
)
def test_the_form_for_several_says_what_is_wrong(names, why):
    befriend("anna", list("abcdef"))
    answer = post("anna", "/friends/challenge/", people=[player(name).pk for name in names])
    assert (answer.status_code, why in answer.text, Table.objects.count()) == (400, True, 0)


def test_a_friend_is_invited_from_a_private_waiting_room():
    table = invitation("anna", seats=2)
    assert at_table("anna", table.code).count(">Invite<") == 3
    for _ in range(2):
        post("anna", f"/tables/{table.code}/invite/", name="bruno")
    assert (page("bruno").count(CALL), ">Invite<" in at_table("anna", table.code)) == (1, False)
    assert "decline-here" in at_table("bruno", table.code)
    assert "bruno" not in at_table("carla", table.code)


def test_a_page_that_stays_is_given_the_reason_for_a_refusal():
    post("bruno", "/settings/friends/", challengers="nobody")
    staying = browser_of("anna", x_stay="1")
    answer = staying.post(f"/tables/{invitation('anna').code}/invite/", {"name": "bruno"})
    assert answer.json() == {"refusal": "bruno does not take challenges."}
    staying.logout()
    assert staying.post("/tournaments/1/check-in/").json() == {"refusal": "Sign in first."}


def test_in_a_match_only_a_friends_challenge_is_shown_and_it_leads_nobody_from_a_clock():
    code = started_table(["bruno", "elena"])
    challenge("anna", ["bruno"])
    challenge("ugo", ["bruno"])
    banners = at_table("bruno", code)
    assert (CALL in banners, "ugo" in banners) == (True, False)
    assert "data-stay>Accept, for later" in banners
    Challenge.objects.update(called_at=timezone.now() - timedelta(minutes=11))
    assert CALL not in at_table("bruno", code)
    play.resign(code=code, user=player("elena"))
    assert "ugo</bdi> challenges you" in at_table("bruno", code)


def test_the_same_table_again_gathers_its_people_on_its_terms_with_its_bots():
    names = ["anna", "bruno", "ugo", "vera"]
    played = started_table(names, target=3, bots=1, bot_level="expert")
    resign_in_turn(played, names)
    post("vera", "/settings/friends/", challengers="nobody")
    assert f"/tables/{played}/again/" in page("anna", "/")
    answer = post("anna", f"/tables/{played}/again/")
    table = table_of(answer)
    assert (table.terms, table.bot_level) == (TableTerms(5, target=3, clock="slow"), "expert")
    assert [seat.user.is_bot for seat in table.seats.all()] == [False, True]
    assert [CALL in page(name) for name in names] == [False, True, True, False]
    assert "vera cannot be challenged" in answer.text


def test_two_who_ask_for_the_same_table_again_meet_at_one():
    played = resign_in_turn(started_table(["anna", "bruno", "carla"]), ["anna", "bruno"])
    tables = {table_of(post(name, f"/tables/{played}/again/")) for name in ("anna", "carla")}
    assert [table.seats.count() for table in tables] == [2]


def test_a_guests_own_challenge_stands_when_they_sign_in():
    played, maria = match_with_a_guest()
    resign_in_turn(played, ["franca"])
    maria.post(f"/tables/{played}/again/")
    maria.post("/accounts/login/", {"login": "dario", "password": PASSWORD})
    assert "dario</bdi> challenges you" in page("franca")


def test_a_guest_is_gathered_too_and_their_account_takes_the_challenge_over():
    played, maria = match_with_a_guest()
    resign_in_turn(played, ["franca"])
    post("franca", f"/tables/{played}/again/")
    assert "franca</bdi> challenges you" in maria.get("/").text
    maria.post("/accounts/login/", {"login": "dario", "password": PASSWORD})
    assert "franca</bdi> challenges you" in page("dario")
