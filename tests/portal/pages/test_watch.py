import pytest
from django.core.cache import caches

from games.models import Rating
from games.services import play
from tests.support.staging import browser_of, play_moves, player, running_tournament, started_table
from tests.support.table_scenes import start_the_round

pytestmark = pytest.mark.django_db


def shown_to(browser, query=""):
    caches["local"].clear()
    return browser.get(f"/watch/{query}").context["table"].code


def test_a_final_comes_before_an_event_before_the_best_rated_people_before_bots(client):
    running_tournament(2, stem="finalist")
    [final] = start_the_round()
    running_tournament(4, stem="entrant")
    semi_finals = start_the_round()[::-1]
    strong, weak = started_table(["anna", "bruno"]), started_table(["carla", "dino"])
    with_a_bot = started_table(["elsa"], bots=1)
    for name, value in [("anna", 1800), ("carla", 1300), ("elsa", 2200)]:
        Rating.objects.create(user=player(name), value=value, mu=25, sigma=1)
    started_table(["franca", "gino"], is_private=True)
    running_tournament(2, stem="member", entry_code="aurora")
    start_the_round()
    for code in [final, *semi_finals, strong, weak, with_a_bot]:
        assert shown_to(client) == code
        assert client.get("/watch/best.json").json() == {"code": code, "is_final": code == final}
        if code != with_a_bot:
            play_moves(code)


def test_nobody_is_shown_their_own_table_and_so_their_hand(client):
    other, own = started_table(["carla", "dino"]), started_table(["anna", "bruno"])
    assert (shown_to(client), shown_to(browser_of("anna"))) == (own, other)


def test_a_blocked_players_match_is_passed_over_live_and_as_a_rerun(client):
    other, theirs = started_table(["carla", "dino"]), started_table(["bruno", "elsa"])
    (anna := browser_of("anna")).post("/players/bruno/block/")
    assert (shown_to(client), shown_to(anna)) == (theirs, other)
    for code in (other, theirs):
        play_moves(code)
    assert (shown_to(client), shown_to(anna)) == (theirs, other)


def test_reruns_go_round_the_public_matches_that_were_played_with_their_hands_hidden(client):
    assert "The next one appears here" in client.get("/watch/").text
    older, newer = started_table(["anna", "bruno"]), started_table(["carla", "dino"])
    secret = started_table(["franca", "gino"], is_private=True)
    for code in (older, newer, secret):
        play_moves(code)
    play.resign(code=started_table(["anna", "dino"]), user=player("anna"))
    queries = ["", f"?after={newer}", f"?after={older}", f"?rerun={older}", f"?rerun={secret}"]
    assert [shown_to(client, query) for query in queries] == [newer, older, newer, older, newer]
    page = client.get("/watch/")
    assert '"hand":' not in page.text
    assert page.context["for_the_board"]["moments"][1]["caption"].endswith("draws")
    assert client.get(f"/watch/?rerun={older}&move=9999").status_code == 404
