"""Pairs at a casual table: choosing sides, playing, and what is kept of it."""

import json

import pytest
from django.test import Client

from games.models import PairsRating, Rating, RatingChange, Table, TableTerms
from games.scala40 import verify
from games.scala40.json_input import BadInput
from games.services import matchmaking, play, rematches, seating
from games.storage import store
from games.table.view import view
from portal.friends import history, regrouping
from portal.players import selectors
from portal.stats import backlog
from tests.support.event_scenes import words
from tests.support.people_scenes import erase
from tests.support.staging import browser_of, play_moves, player, started_table

pytestmark = pytest.mark.usefixtures("audited")

NAMES = ["anna", "bruno", "carla", "dario"]
TERMS = {"seats": 4, "mode": "deals", "target": 1, "pairs": "on", "private": "on"}


def opened(**fields):
    return browser_of("anna").post("/tables/new/", TERMS | fields).url.split("/")[-2]


def join(code, name, **fields):
    return browser_of(name).post(f"/tables/{code}/join/", fields, follow=True)


def sides(code):
    players = view(store.load(code), person_id=None, now=0)["players"]
    names = [["bot" if p["bot"] else p["name"] for p in players if p["side"] == n] for n in (0, 1)]
    return sorted(" ".join(sorted(side)) for side in names)


def everyone_cuts(code, cut="cut"):
    for seat in Table.objects.get(code=code).seats.filter(user__is_bot=False):
        play.ready(code=code, user=seat.user, cut=cut)
    return store.load(code)


def match(moves=1000, names=NAMES, **options):
    """The first two are one pair."""
    play_moves(code := started_table(names, pairs=True, **options), moves)
    return code


def ratings():
    return dict(PairsRating.objects.values_list("user__username", "value"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seats": 3}, "a table of four"),
        ({"mode": "points", "target": 101, "house_rules": "re_entry"}, "no re-entry in pairs"),
        ({"bots": 4}, "one seat for yourself"),
    ],
)
def test_terms_that_do_not_go_with_pairs_are_refused_by_name(fields, cause):
    answer = browser_of("anna").post("/tables/new/", TERMS | fields)
    assert (answer.status_code, cause in answer.text) == (400, True)


def test_pairs_need_no_number_of_seats_and_have_a_queue_of_their_own():
    assert Table.objects.get(code=opened(seats="")).terms == TableTerms(4, pairs=True)
    alone = matchmaking.play_now(user=player("bruno"), terms=TableTerms(4))
    assert matchmaking.play_now(user=player("carla"), terms=TableTerms(4, pairs=True)) != alone


def test_people_choose_their_sides_and_partners_sit_opposite_whatever_the_cuts():
    first_seats = set()
    for cut in "abcdef":
        code = opened()
        join(code, "bruno")
        assert sides(code) == ["", "anna bruno"]
        join(code, "bruno", side=1)
        join(code, "bruno", side=1)
        assert Table.objects.get(code=code).log.filter(kind="side").count() == 1
        join(code, "carla", side=1)
        assert "That pair is complete" in join(code, "dario", side=1).text
        assert "A side is 0 or 1" in join(code, "dario", side=7).text
        join(code, "dario")
        names = [each.person.name for each in everyone_cuts(code, cut).players]
        assert {frozenset(names[0::2]), frozenset(names[1::2])} == {
            frozenset(["anna", "dario"]),
            frozenset(["bruno", "carla"]),
        }
        first_seats.add(names[0])
    assert len(first_seats) > 2
    assert "already started" in join(code, "anna", side=1).text


def test_a_bot_can_be_a_partner_and_gives_its_chair_to_a_guest():
    assert sides(opened(bots=3)) == ["anna bot", "bot bot"]
    code = opened(bots=2)
    assert sides(code) == ["anna", "bot bot"]
    Client().post("/guest/", {"name": "Pina", "next": f"/tables/{code}/", "side": 1})
    assert [side.lower().count("bot") for side in sides(code)] == [1, 1]
    assert everyone_cuts(code).match


def test_a_table_of_pairs_is_not_made_smaller():
    join(code := opened(), "bruno")
    assert not regrouping.may_regroup(Table.objects.get(code=code), player("anna"))


def test_a_rematch_keeps_the_partners():
    code = match()
    for name in ("carla", "anna", "bruno", "dario"):
        again = rematches.ask(code=code, user=player(name))
    assert sides(again.code) == sides(code) == ["anna bruno", "carla dario"]


def test_a_player_sees_of_a_partner_what_a_spectator_does():
    state = store.load(match(moves=9))
    public = view(state, person_id=None, now=0)
    for seat, each in enumerate(state.players):
        own = view(state, person_id=each.person.id, now=0)
        assert {key for key in own if own[key] != public[key]} <= {
            *("you", "hand", "drawn_card", "cut_hash", "told")
        }
        assert own["hand"].split() == list(map(str, state.match.deal.hands[seat]))


def test_resigning_beside_three_bots_is_a_loss_and_the_warning_says_no_other():
    code = match(moves=0, names=["anna"], bots=3)
    seen = view(store.load(code), person_id=player("anna").pk, now=0)
    assert not seen["told"]["resigning_voids"]
    play.resign(code=code, user=player("anna"))
    assert Table.objects.get(code=code).seats.get(user=player("anna")).place == 2


def test_the_record_names_the_pairs_and_verifies_only_as_it_was_played(client):
    record = client.get(f"/tables/{match(target=2)}/record.json").json()
    assert (record["version"], [each["partner"] for each in record["players"]]) == (2, [2, 3, 0, 1])
    assert "'anna' and 'bruno'" in (said := verify.check(json.dumps(record).encode())) or (
        "'bruno' and 'anna'" in said
    )
    regrouped = [cut | {"side": n % 2} for n, cut in enumerate(record["cuts"])]
    one_sided = [cut | {"side": 0} for cut in record["cuts"]]
    for change, error in [
        ({"cuts": regrouped}, verify.Mismatch),
        ({"pairs": False, "version": 1}, verify.Mismatch),
        ({"cuts": one_sided}, BadInput),
        ({"version": 1}, BadInput),
    ]:
        with pytest.raises(error):
            verify.check(json.dumps(record | change).encode())
    alone = started_table(["anna", "bruno"])
    play.resign(code=alone, user=player("anna"))
    assert client.get(f"/tables/{alone}/record.json").json()["version"] == 1


def test_a_match_in_pairs_moves_the_pairs_rating_and_nothing_else(client):
    play.resign(code=(code := match(moves=30, target=5)), user=player("dario"))
    found = ratings()
    assert found["anna"] == found["bruno"] > 1500 > found["carla"] == found["dario"]
    assert not Rating.objects.exists()
    profile = words(client.get("/players/anna/").text)
    assert f"Rating in pairs (provisional){found['anna']}" in profile
    assert "5 deals, in pairs" in profile
    assert "against" in profile
    assert "have won at Scala 40" in client.get(f"/tables/{code}/").text
    assert history.score(player("anna"), player("bruno")) == (0, 0, 0)
    assert history.score(player("anna"), player("carla")) == (1, 0, 0)
    backlog.look_through_all()
    backlog.count_for(10)
    [line] = client.get("/players/anna/").context["statistics"]["by_size"]
    assert (line.name, line.own.text, line.average.text) == ("In pairs", "100%", "50%")
    erase("anna")
    assert set(ratings()) == {"bruno", "carla", "dario"}


def test_a_strong_partner_makes_a_win_worth_less():
    def gain(name, partner):
        code = match(moves=30, target=5, names=[name, partner, f"{name}1", f"{name}2"])
        play.resign(code=code, user=player(f"{name}1"))
        return ratings()[name]

    PairsRating.objects.create(user=player("ace"), mu=45, sigma=25 / 3, value=2300)
    assert 1500 < gain("anna", "ace") < gain("bruno", "novice")


def test_giving_up_at_the_start_costs_only_whoever_did():
    play.resign(code=match(moves=0), user=player("dario"))
    assert list(ratings()) == ["dario"]
    assert ratings()["dario"] < 1500


def test_the_same_opponents_count_three_times_a_day_and_for_no_leaderboard_of_singles():
    for _ in range(4):
        play.resign(code=match(moves=30, target=5), user=player("dario"))
    assert RatingChange.objects.filter(user=player("anna")).count() == 3
    for names in (["anna", "bruno", "e", "f"], ["anna", "bruno", "g", "h"]):
        play.resign(code=match(moves=30, target=5, names=names), user=player(names[-1]))
    PairsRating.objects.filter(user=player("anna")).update(matches=10)
    Rating.objects.create(user=player("anna"), mu=30, sigma=3, value=1700, matches=10)
    assert [str(row.user) for row in selectors.leaders(pairs=True)] == ["anna"]
    assert not selectors.leaders()


def test_an_account_deleted_in_play_loses_for_its_pair_and_gets_no_rating():
    code = match(moves=30, target=5)
    seating.open_table(host=player("anna"), terms=TableTerms(4, pairs=True))
    erase("anna")
    assert Table.objects.get(code=code).seats.get(user=player("bruno")).place == 2
    assert set(ratings()) == {"bruno", "carla", "dario"}
