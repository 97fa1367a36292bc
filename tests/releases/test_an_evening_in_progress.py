"""A database that format 1 wrote in mid-evening: a Swiss in its second round, a series with an
entrant, a half-played match, and finished tables with timeouts, returns and a correction.
"""

import gzip
import json
from pathlib import Path

import pytest

from games.scala40 import verify
from tests.support.client import PASSWORD, Client, play
from tests.support.portals import Portal
from tests.support.released import load_database
from tests.support.waiting import until

EVENING = Path(__file__).parent / "format-1/evening"


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    load_database(EVENING, folder)
    upgraded = Portal(folder, DJANGO_SETTINGS_MODULE="portal.settings")
    upgraded.manage("migrate")
    upgraded.states_on_opening = upgraded.stage("replayed.states")
    with upgraded:
        yield upgraded
        upgraded.manage("audit")
    assert "Traceback" not in upgraded.output


def signed_in(portal, name):
    client = Client(portal.url)
    assert client.post("/accounts/login/", login=name, password=PASSWORD).status_code == 302
    assert f"<span>{name}</span>" in client.get("/rules/").text
    return client


def play_out(portal, code):
    seats = portal.stage("rows", model="games.Seat", columns=["user__username"], table__code=code)
    first, second = (signed_in(portal, name) for [name] in seats)
    with first.at(code) as one, second.at(code) as other:
        for socket in (one, other):
            socket.send("ready", cut="cut")
        one.until(lambda state: state["status"] == "playing")
        play(one, other)
    assert verify.check(first.get(f"/tables/{code}/record.json").content)


def unfinished(portal, **conditions):
    conditions |= {"model": "games.Table", "columns": ["code"], "finished_at": None}
    return [code for [code] in portal.stage("rows", **conditions)]


def test_every_log_replays_to_exactly_the_states_that_it_did(portal):
    stored = json.loads(gzip.decompress((EVENING / "states.json.gz").read_bytes()))
    assert portal.states_on_opening == stored


def test_the_half_played_match_is_finished(portal):
    [code] = unfinished(portal, is_arranged=False)
    play_out(portal, code)


def test_the_running_tournament_is_played_to_its_payout_on_tables_of_both_formats(portal):
    for _round in (2, 3):
        for code in until(lambda: unfinished(portal, is_arranged=True), "the round"):
            play_out(portal, code)
    entries = {"model": "tournaments.Entry", "tournament__name": "Coppa", "columns": ["prize"]}
    until(lambda: sum(prize for [prize] in portal.stage("rows", **entries)) == 400, "the payout")
    formats = portal.stage("rows", model="games.Table", columns=["format_version"], title="Coppa")
    assert formats == [[1]] * 4 + [[2]] * 2


def test_prizes_that_were_paid_stay_as_they_were(portal):
    entries = {"model": "tournaments.Entry", "tournament__name": "Girone"}
    awards = portal.stage("rows", columns=["place", "prize"], **entries)
    assert awards == [[1, 280], [4, 0], [3, 0], [2, 120]]


def test_the_series_goes_on_and_keeps_its_entry(portal):
    listed = {"model": "tournaments.Tournament", "series__name": "Serata del lunedì"}
    until(lambda: portal.stage("rows", status="open", **listed), "its next event")
    entries = {"model": "tournaments.Entry", "tournament__series__isnull": False}
    assert portal.stage("rows", columns=["user__username"], **entries) == [["carla"]]


@pytest.mark.parametrize("name", ["Èlia", "èlia", "ugo\u1160"])
def test_names_that_fold_together_each_still_sign_in_to_their_own_account(portal, name):
    assert signed_in(portal, name).get(f"/players/{name}/").status_code == 200
