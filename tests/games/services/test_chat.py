import pytest

from games.services import chat
from games.storage import store
from portal.refusals import Refusal
from tests.support.staging import play_moves, player, started_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def code():
    return started_table(["anna", "bruno"])


def say(code, name, text, is_phrase=False):
    chat.say(code=code, user=player(name), text=text, is_phrase=is_phrase)


def heard(code, name):
    lines = chat.history(code, chat.hears_watchers(store.load(code), player(name).pk))
    return [line["text"] for line in lines]


def test_players_hear_spectators_only_after_the_match(code):
    say(code, "anna", "ciao")
    say(code, "watcher", "she has the joker")
    assert heard(code, "bruno") == ["ciao"]
    assert heard(code, "another") == ["ciao", "she has the joker"]
    play_moves(code)
    assert heard(code, "bruno") == ["ciao", "she has the joker"]


def test_control_characters_cannot_break_a_line_or_turn_it_round(code):
    say(code, "anna", "a\x00b\nc\u202ed")
    assert heard(code, "anna") == ["a b c d"]


@pytest.mark.parametrize(
    ("text", "is_phrase", "message"),
    [(" ", False, "1 to 200"), ("x" * 201, False, "1 to 200"), ("rude", True, "one of: hello")],
)
def test_a_bad_message_is_refused(code, text, is_phrase, message):
    with pytest.raises(Refusal, match=message):
        say(code, "anna", text, is_phrase)
    assert heard(code, "anna") == []


def test_the_sixth_message_in_ten_seconds_is_refused(code):
    for number in range(5):
        say(code, "anna", str(number))
    with pytest.raises(Refusal, match="too fast"):
        say(code, "anna", "more")


def test_a_frame_that_is_sent_again_is_said_once(code):
    for text, frame_id in (("ciao", "a"), ("ciao", "a"), ("ciao", "b"), ("olà", "a")):
        chat.say(code=code, user=player("anna"), text=text, is_phrase=False, frame_id=frame_id)
    assert heard(code, "bruno") == ["ciao", "ciao", "olà"]
