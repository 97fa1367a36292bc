import pytest

from games.models import Table
from games.scala40 import verify
from games.services import rulings
from tests.support.staging import play_moves, player, started_table

pytestmark = pytest.mark.django_db


def test_a_ruled_match_and_one_with_re_entry_verify_and_replay(client):
    ruled = started_table(["anna", "bruno"])
    rulings.set_places(ruled, {player("anna").pk: 1, player("bruno").pk: 1})
    again = started_table(list("abcd"), mode="points", target=101, house_rules=["re_entry"])
    play_moves(again)
    assert Table.objects.get(code=again).log.filter(text="reenter").exists()
    for code in (ruled, again):
        download = client.get(f"/tables/{code}/record.json")
        assert verify.check(download.content)
        for step in range(0, len(download.json()["log"]) + 1, 25):
            assert client.get(f"/tables/{code}/replay/?move={step}").status_code == 200


def test_there_is_no_replay_until_the_match_is_over_nor_of_a_move_that_was_not_made(client):
    code = started_table(["anna", "bruno"])
    assert client.get(f"/tables/{code}/replay/").url == f"/tables/{code}/"
    play_moves(code)
    dealt = client.get(f"/tables/{code}/replay/").context["for_the_board"]["moments"][0]
    assert [len(player["hand"].split()) for player in dealt["players"]] == [13, 13]
    assert {client.get(f"/tables/{code}/replay/?move={n}").status_code for n in ("x", -1, 999)} == {
        404
    }
