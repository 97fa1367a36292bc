import html
import re
from datetime import date

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import BotLevel, Table
from games.services import play
from portal.stats import totals
from portal.stats.models import SeatCount
from tests.support.counted import count_everything, counted_from
from tests.support.people_scenes import finish_in_order, resign_in_turn
from tests.support.staging import browser_of, play_moves, player, started_table

pytestmark = pytest.mark.django_db


def section(name, browser=None, language="en"):
    page = (browser or Client()).get(f"/players/{name}/", headers={"accept-language": language})
    return re.search(r'<section id="statistics".*?</section>', page.text, re.S)[0]


def lines(markup):
    """Each row of its tables, as it reads."""
    rows = re.findall(r"<tr [^>]*>(.*?)</tr>", markup, re.S)
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", row)).split()) for row in rows]


def stored(name, month=date(2020, 1, 1), size=2, opponents="people", **counts):
    table = Table.objects.create(size=size, turn_seconds=0, bank_seconds=0, waits_until=0)
    where = {"month": month, "size": size, "opponents": opponents}
    SeatCount.objects.create(table=table, user=player(name), **where, **counts)


def test_a_played_match_reaches_the_page_as_its_record_has_it(client):
    play_moves(code := started_table(["anna", "bruno", "carla"], target=2))
    count_everything()
    recounted = counted_from(client.get(f"/tables/{code}/record.json").json())
    for name, counts in recounted.items():
        assert SeatCount.objects.filter(user=player(name), **counts).exists()
        shown = " ".join(lines(section(name)))
        assert f"Deals closed {counts['closed']} of 2 deals {50 * counts['closed']}% 33%" in shown
        assert f"Points paid a deal {counts['points']} in 2 deals" in shown


def test_each_figure_stands_beside_everyones_and_says_what_it_rests_on():
    stored("anna", won=1, deals=6, closed=3, opened=5, turns_to_open=20, points=150, jokers=1)
    stored("anna", size=4, opponents="mixed", deals=2, opened=1, turns_to_open=7, points=130)
    stored("bruno", deals=12, closed=2, opened=4, turns_to_open=33, points=920, jokers=4)
    without_the_months = re.sub("<details>.*</details>", "", section("anna"), flags=re.S)
    assert lines(without_the_months) == [
        "At the table Player Average",
        "Deals closed 3 of 8 deals 38% 25%",
        "Turns to open over 6 openings 4.5 6.0",
        "Caught unopened 2 of 8 deals 25% 50%",
        "Points paid a deal 280 in 8 deals 35 60",
        "Jokers caught in hand, in 100 deals 1 in 8 deals 13 25",
        "Matches won 1 of 2 matches 50% 33%",
        "Wins by table size Player Average",
        "Table of 2 1 of 1 match 100% 50%",
        "Table of 4 0 of 1 match 0% 0%",
        "Wins by opponent Player Average",
        "People 1 of 1 match 100% 50%",
        "People and the computer 0 of 1 match 0% 0%",
    ]
    italian = lines(section("anna", browser_of("anna"), "it"))
    assert italian[0] == "Al tavolo Tu Media"
    assert italian[2] == "Turni per aprire su 6 aperture 4,5 6,0"


def test_the_last_twelve_months_of_play_are_given_in_words_and_drawn_to_one_scale():
    for year in range(2008, 2020):
        stored("anna", date(year, 5, 1), deals=4, closed=1)
    stored("anna", date(2020, 1, 1), deals=5, closed=1)
    stored("bruno", date(2020, 1, 1), deals=5, closed=4)
    charts = section("anna", language="it").split("<details>")[1:]
    closed = lines(charts[0])[1:]
    assert (len(charts), len(closed)) == (6, 12)
    assert closed[0] == "Gennaio 2020 1 su 5 smazzate 20% 50%"
    assert closed[-1] == "Maggio 2009 1 su 4 smazzate 25% 25%"
    bars = re.findall(r'width="(\d+)%".*?x1="(\d+)%"', charts[0])
    assert bars[:2] == [("40", "100"), ("50", "50")]
    # She has never opened, so there is nothing to draw.
    assert (lines(charts[1])[1], "<svg" in charts[1]) == ("Gennaio 2020 – –", False)


def test_every_level_has_its_line_and_the_computer_is_in_no_average():
    for level in BotLevel:
        play.resign(code=started_table(["anna"], bots=1, bot_level=level), user=player("anna"))
    play_moves(code := started_table(["anna"], bots=1))
    count_everything()
    shown = lines(section("anna"))
    named = [line.split()[1] for line in shown if line.startswith("Computer:")]
    assert named == [str(level.label).lower() for level in BotLevel]
    points = Table.objects.get(code=code).seats.get(user=player("anna")).points
    assert f"Points paid a deal {points} in 1 deal {points} {points}" in shown


def test_matches_and_wins_agree_with_the_top_of_the_profile(client):
    resign_in_turn(started_table(["anna", "feeder"]), ["feeder"])
    finish_in_order("anna", "bruno")
    finish_in_order("bruno", "anna")
    count_everything()
    assert client.get("/players/anna/").context["record"] == {"played": 3, "won": 1}
    assert "Matches won 1 of 3 matches 33% 33%" in lines(section("anna"))


def test_a_private_match_is_in_the_sums_and_nothing_leads_to_it(client):
    code = finish_in_order("anna", "bruno", is_private=True)
    count_everything()
    assert "Matches won 1 of 1 match 100% 50%" in lines(section("anna"))
    page = client.get("/players/anna/").text
    assert (code in page, "bruno" in page) == (False, False)


def test_it_says_when_there_is_nothing_yet_or_something_is_missing():
    def notes():
        shown = section("anna")
        return [
            note for note in ("After the first", "1 match is not in", "<table") if note in shown
        ]

    player("anna")
    assert notes() == ["After the first"]
    resign_in_turn(started_table(["anna", "bruno"]), ["bruno"])
    assert notes() == ["1 match is not in"]
    count_everything()
    assert notes() == ["<table"]
    assert "Deals closed – –" in lines(section("anna"))


@pytest.mark.parametrize(("deals", "is_warned"), [(29, True), (30, False)])
def test_a_small_sample_is_called_so(deals, is_warned):
    stored("anna", deals=deals)
    assert ("luck" in section("anna")) == is_warned


def test_a_large_sum_is_kept_and_a_small_one_is_always_fresh(monkeypatch):
    monkeypatch.setattr(totals, "_MANY_ROWS", 12)

    def queries_for(name):
        with CaptureQueriesContext(connection) as queries:
            section(name)
        return sum("stats_" in query["sql"] for query in queries)

    stored("anna", deals=1)
    for month in range(1, 13):
        stored("bruno", date(2020, month, 1), size=2 + month % 5, deals=1)
    assert [queries_for(name) for name in ("anna", "anna", "bruno", "bruno")] == [2, 1, 1, 0]
