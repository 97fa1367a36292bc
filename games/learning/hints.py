"""The best turn, and why, for someone practising against bots."""

from typing import Any

from django.utils.translation import gettext

from games.scala40.bots import expert
from games.scala40.cards import hand_points
from games.scala40.faults import Fault, IllegalMove
from games.scala40.notation import DRAW, write_move
from games.scala40.position import Position
from games.scala40.solver.turns import QUICK_BREADTH, best_turn, starts
from games.scala40.turn import Draft
from games.table.reducer import seat_to_move
from games.table.refusals import Reason, Refused
from games.table.state import TableState
from games.wording.cards import in_words
from games.wording.moves import advise
from games.wording.refusals import worded


@worded()
def hint(state: TableState, *, person_id: int | None) -> dict[str, Any]:
    if not state.is_practice:
        raise Refused(Reason.NO_HINTS)
    seat = seat_to_move(state, person_id)
    assert state.match
    if state.match.choosing:
        raise IllegalMove(Fault.MUST_CHOOSE)
    move, reason = _advice(state.match.deal.position(seat))
    return {"move": move, "why": f"{advise(move)} {reason}"}


def _advice(position: Position) -> tuple[str, str]:
    for draft in starts(position):
        turn = best_turn(draft, breadth=QUICK_BREADTH)
        if turn and (turn.table != position.table or not turn.hand):
            return write_move(turn.steps), _merit(turn)
    if not position.drawn:
        reason = gettext("Taking %(card)s would not bring you nearer to closing.")
        return DRAW, reason % {"card": in_words(position.pile[-1])}
    # With nothing to lay, fewest points would only mean the dearest card, pair or not.
    return expert.choose_move(position), gettext(
        "It does least for you and is safest to give away. Nothing can go down yet."
    )


def _merit(turn: Draft) -> str:
    if not turn.hand:
        return gettext("That closes the deal.")
    fewest = gettext("You are left with %(points)d points in hand, the fewest possible.")
    fewest %= {"points": hand_points(turn.hand)}
    if turn.start.opened:
        return fewest
    opening = gettext("That opens with %(points)d points.") % {"points": turn.laid_points}
    return f"{opening} {fewest}"
