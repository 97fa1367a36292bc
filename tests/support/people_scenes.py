"""Scenes for ratings, reports and deleted accounts."""

from django.template.loader import render_to_string

from games.models import Table
from games.services import chat, play
from games.services.rivalries import TURNS_OF_REAL_PLAY
from games.storage import store
from games.table.state import Status
from portal.players import personal_data

from .staging import make_move, player, started_table


def play_for_real(code):
    """Just enough turns for the match to count."""
    while min(each.turns_played for each in store.load(code).still_in) < TURNS_OF_REAL_PLAY:
        make_move(code)
    return code


def resign_in_turn(code, names):
    for name in names:
        play.resign(code=code, user=player(name))
    return code


def finish_in_order(*names, **options):
    """A match with real play, whose places are those of the names."""
    return resign_in_turn(play_for_real(started_table(names, target=5, **options)), names[:0:-1])


def play_and_decide_tables():
    """End each tournament table after real play: the first name wins."""
    for table in Table.objects.filter(is_arranged=True).exclude(status=Status.FINISHED):
        names = sorted(map(str, table.seats.all()))
        for name in names:
            play.ready(code=table.code, user=player(name), cut="cut")
        resign_in_turn(play_for_real(table.code), names[:0:-1])


def say(code, name, text):
    chat.say(code=code, user=player(name), text=text, is_phrase=False)
    return player(name).chat_messages.latest("pk").pk


def erase(name):
    """Returns the name that the account is left with."""
    personal_data.erase(user := player(name))
    user.refresh_from_db()
    return user.username


def told(name, at=None):
    """The words of this player's notices, of those due by `at` if it is given."""
    notices = player(name).notices.order_by("happened_at")
    due = notices.filter(happened_at__lte=at) if at else notices
    return " ".join(render_to_string(each.template_name, {"facts": each.facts}) for each in due)
