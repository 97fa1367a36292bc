"""The coach's work, done at once."""

from django.utils import timezone

from games.learning import reviewing
from games.models import Table
from games.scala40.bots.medium import choose_move
from games.scala40.choices import discards
from games.scala40.turn import Draft, judge
from games.storage import store

from .staging import make_move, play_moves, started_table


def finish_reviews():
    while reviewing.waiting().update(busy_until=timezone.now()):
        reviewing.work_for_a_spell()


def reviewed(code):
    reviewing.ask(Table.objects.get(code=code))
    finish_reviews()
    return code


def table_with_a_missed_close(names=("anna", "bruno")):
    """Over. Someone who could close after drawing only discarded: who, when, and how to close."""
    code = started_table(names, cut="missed")
    while True:
        state = store.load(code)
        deal, seen = state.match.deal, state.match.deal.position(state.turn)
        move = choose_move(seen)
        if seen.drawn and not judge(seen, move).hand:
            break
        make_move(code, move)
    played = f"discard {discards(Draft.begin(seen))[0]}"
    make_move(code, played)
    play_moves(code)
    name, step = state.players[state.turn].person.name, len(deal.history) + 1
    return {"code": code, "name": name, "step": step, "played": played, "better": move}
