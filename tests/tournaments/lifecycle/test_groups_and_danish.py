"""The two formats through the real services, from the draw to the payout."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from django.utils import translation

from games.models import Rating
from portal.refusals import Refusal
from portal.wallet.selectors import balance
from tests.support import club_scenes
from tests.support.event_scenes import EVENTS, director, my_part, told, words
from tests.support.spreadsheets import opened, values
from tests.support.staging import (
    decide_tables,
    entered,
    form_for,
    player,
    run_to_the_end,
    running_tournament,
)
from tournaments.entries import prospects, registration
from tournaments.lifecycle import directing, running
from tournaments.models import Entry, Pairing, Tournament
from tournaments.pages import parts
from tournaments.pages.page import Page
from tournaments.progress import progress_of

pytestmark = pytest.mark.usefixtures("audited")


def seeded(players, **fields):
    """Entrant 0 has the best rating, and also wins every table."""
    pk = entered(players, format="groups", **fields)
    for number in range(players):
        Rating.objects.create(user=player(f"entrant{number}"), value=2000 - number, mu=25, sigma=8)
    running.advance(pk)
    return pk


def play(pk, rounds, **options):
    for _ in range(rounds):
        decide_tables(**options)
        running.advance(pk)


def match_of(pk, one, other):
    pairings = Pairing.objects.filter(tournament=pk, table__seats__user=player(f"entrant{one}"))
    return pairings.filter(table__seats__user=player(f"entrant{other}")).first()


def correct(pk, winner, loser):
    places = {player(f"entrant{winner}").pk: 1, player(f"entrant{loser}").pk: 2}
    directing.set_result(match_of(pk, winner, loser), places)


def page(pk, path=""):
    return words(Client().get(f"/tournaments/{pk}/{path}").text)


def test_the_page_follows_an_event_from_its_groups_to_its_final():
    pk = seeded(7, buy_in=100)
    stage = progress_of(Tournament.objects.get(pk=pk))
    names = [[str(stage.entries[e])[-1] for e in group] for group in stage.group_stage.groups]
    assert names == [list("034"), list("1256")]
    for shown in ("Group B", "Groups, round 1 of 3", "Semi-finals", "#2 of group B", "rests"):
        assert shown in page(pk)
    assert "You are in group B. Win the 3 matches that you have left" in my_part("entrant1", pk)
    assert "You rest this round" in my_part("entrant4", pk)
    play(pk, 2)
    assert "Win your last match and you are sure to go through" in my_part("entrant1", pk)
    play(pk, 1)
    out = my_part("entrant5", pk)
    assert "You did not go through from group B. Your place in it: 3." in out
    assert "you win no prize" in out
    assert prospects.stakes_of(player("entrant5")) == []
    assert page(pk).count("goes on") == 4
    run_to_the_end(pk)
    assert list(Entry.objects.values_list("place", "prize"))[:4] == [
        (1, 490),
        (2, 210),
        (3, 0),
        (3, 0),
    ]
    assert "Group A" in page(pk, "print/")
    sheet = opened(Client().get(f"/tournaments/{pk}/standings.xlsx").content)["Groups"]
    assert [row[:5] for row in values(sheet)[1:3]] == [
        ["A", 1, "entrant0", 2, 2],
        ["A", 2, "entrant3", 2, 1],
    ]
    assert "1,entrant0,5,490," in Client().get(f"/tournaments/{pk}/standings.csv").text


def test_a_correction_changes_who_goes_on_only_until_the_bracket_is_seated():
    pk = seeded(4, buy_in=100)
    play(pk, 2)
    directing.set_paused(pk, True)
    play(pk, 1)
    correct(pk, 2, 1)
    assert "You are through to the next round" in my_part("entrant2", pk)
    directing.set_paused(pk, False)
    running.advance(pk)
    assert directing.why_result_is_final(match_of(pk, 1, 2)) is None
    with pytest.raises(Refusal, match="round_seated"):
        correct(pk, 1, 2)
    correct(pk, 3, 1)
    run_to_the_end(pk)
    assert list(Entry.objects.values_list("place", flat=True)) == [1, 4, 2, 3]
    final = Pairing.objects.get(tournament=pk, round=4)
    directing.set_result(final, {player("entrant2").pk: 1, player("entrant0").pk: 2})
    assert (balance(player("entrant2")), balance(player("entrant0"))) == (1180, 1020)


def test_one_absence_is_a_warning_in_a_group_and_the_end_in_the_bracket():
    pk = seeded(4)
    play(pk, 1, absent=["entrant3"])
    assert "After two absences you are withdrawn" in told("entrant3")[-1]
    play(pk, 2)
    decide_tables(absent=["entrant1"])
    assert "That puts you out" in told("entrant1")[-1]


@pytest.mark.parametrize("name", ["groups", "danish"])
@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_small_field_with_a_withdrawal_pays_its_whole_pool(name, players):
    pk = running_tournament(players, format=name, swiss_rounds=3, buy_in=33)
    decide_tables()
    registration.withdraw(tournament_id=pk, user=player("entrant1"), may_forfeit=True)
    run_to_the_end(pk)
    assert sum(Entry.objects.values_list("prize", flat=True)) == 33 * players
    assert "First place" in page(pk)


def test_a_danish_takes_late_entries_and_groups_do_not():
    danish = running_tournament(2, format="danish", swiss_rounds=3)
    groups = running_tournament(3, stem="other", format="groups")
    Tournament.objects.update(max_players=8)
    registration.enter(tournament_id=danish, user=player("late"))
    with pytest.raises(Refusal, match="entries_closed"):
        registration.enter(tournament_id=groups, user=player("later"))
    assert "first with second" in page(danish)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"table_size": 4}, "Groups are played at tables of two"),
        ({"group_size": 3, "qualifying": 3}, "Fewer must go on from a group than play in it"),
        ({"qualifying": 0}, "greater than or equal to 1"),
    ],
)
def test_admin_names_what_is_wrong_with_the_groups(fields, fault):
    terms = form_for(Tournament(name="Gironi", format="groups"), **fields)
    assert fault in director().post(f"{EVENTS}/add/", terms).text


def test_admin_takes_a_post_without_the_groups_terms():
    terms = form_for(Tournament(name="Coppa"), group_size=None, qualifying="")
    director().post(f"{EVENTS}/add/", terms)
    assert list(Tournament.objects.values_list("group_size", "qualifying")) == [(4, 2)]


@pytest.mark.parametrize(("name", "rounds"), [("groups", 3), ("danish", 2)])
def test_an_organiser_runs_one_for_her_league(name, rounds):
    club_scenes.club()
    terms = {"format": name, "rounds": 2, "group_size": 3, "qualifying": 1}
    league = club_scenes.league()
    pk = club_scenes.evening(["dario", "anna", "bruno"], league=league, **terms)
    assert Pairing.objects.latest("round").round == rounds
    assert str(Entry.objects.get(tournament=pk, place=1)) == "dario"
    assert "dario" in club_scenes.page("anna", f"leagues/{league}/")


def test_one_reading_names_rounds_groups_and_byes_in_each_viewers_language():
    reading = Page(Tournament.objects.get(pk=run_to_the_end(seeded(9, group_size=3))))
    for language, names in [("it", ["Finale", "Girone A"]), ("en", ["Final", "Group A", "bye"])]:
        with translation.override(language):
            shown = "".join(parts.public(reading, AnonymousUser(), None).values())
        assert all(f">{name}<" in shown for name in names)
    assert not any(word in shown for word in ("Finale", "Girone"))
