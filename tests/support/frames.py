"""Playing from a `state` frame alone, as any client must."""

from games.scala40.bots.medium import choose_move
from games.scala40.tools import read_position


def is_my_turn(state):
    return state["you"] is not None and state["turn"] == state["you"]


def good_move(state):
    opened = state["players"][state["you"]]["opened"]
    fields = {name: state[name] for name in ("hand", "drawn", "table", "pile")}
    return choose_move(read_position(fields | {"opened": opened}))
