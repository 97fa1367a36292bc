"""The turn that the expert would play, and why, for someone practising against bots."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext

from games.scala40.bots import expert
from games.scala40.cards import hand_points
from games.scala40.faults import Fault, IllegalMove
from games.scala40.notation import is_draw
from games.scala40.position import Position
from games.scala40.solver.turns import QUICK_BREADTH, best_turn
from games.scala40.turn import Draft, judge
from games.table.reducer import seat_to_move
from games.table.refusals import Reason, Refused
from games.table.state import TableState

from .wording import describe, in_words


def hint(state: TableState, *, person_id: int | None) -> dict[str, Any]:
    if not state.is_practice:
        raise Refused(Reason.NO_HINTS)
    seat = seat_to_move(state, person_id)
    assert state.match
    if state.match.choosing:
        raise IllegalMove(Fault.MUST_CHOOSE)
    position = state.match.deal.position(seat)
    move = expert.choose_move(position)
    advice = gettext("An expert here %(move)s.") % {"move": describe(move)}
    return {"move": move, "why": " ".join([advice, *_reasons(position, move)])}


def _reasons(position: Position, move: str) -> Iterator[str]:
    if is_draw(move):
        yield gettext("Taking %(card)s would not bring you nearer to closing.") % {
            "card": in_words(position.pile[-1])
        }
        return
    turn = judge(position, move)
    if not turn.hand:
        yield gettext("That closes the deal.")
        return
    if turn.opened and not position.opened:
        yield gettext("That opens with %(points)d points.") % {"points": turn.laid_points}
    start = Draft.begin(position).then(turn.steps[0]) if turn.taken else Draft.begin(position)
    most = best_turn(start, breadth=QUICK_BREADTH)
    if most and len(most.hand) < len(turn.hand):
        yield gettext(
            "You could get down to %(points)d points, but cards kept in hand leave you more ways "
            "to close and give the others nowhere to attach."
        ) % {"points": hand_points(most.hand)}
    yield gettext("The discard is the card that does least for you and is safest to give away.")
