"""What each stored log gives, entry by entry, in the terms that every release has."""

import json
from itertools import accumulate

from games.models import Table
from games.scala40.notation import write_cards
from games.storage import listing, store
from games.table.clock import next_due
from games.table.reducer import apply


def states():
    by_code = {
        table.code: list(
            map(_facts, accumulate(store.events(table.pk), apply, initial=store.blank_state(table)))
        )
        for table in Table.objects.order_by("pk")
    }
    return json.loads(json.dumps(by_code))


def _facts(state):
    hands = state.match.deal.hands if state.match else {}
    return {
        "table": [state.seq, state.status, state.void, state.turn, state.turn_seq],
        "clock": [state.turn_began, next_due(state, bot_pause=1)],
        "players": [[p.cut_hash, p.bank, p.missed_turns, p.away_since] for p in state.players],
        "seats": listing.seat_rows(state),
        "hands": [write_cards(hand) for _, hand in sorted(hands.items())],
    }
