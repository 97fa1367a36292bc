"""What a draft would do and what could follow it, so that a page needs no rules of its own."""

from typing import Any

from games.scala40 import choices
from games.scala40.cards import Cards
from games.scala40.faults import Fault, IllegalMove
from games.scala40.melds import SHORTEST_MELD
from games.scala40.notation import read_cards, write_cards, write_table
from games.scala40.steps import Discard
from games.scala40.turn import OPENING_POINTS, Draft, draft_turn
from games.table.reducer import seat_in_play
from games.table.refusals import Reason
from games.table.state import TableState
from games.wording.refusals import explain, worded


@worded()
def preview(state: TableState, *, person_id: int | None, move: str, select: str) -> dict[str, Any]:
    """Worked out from the seat's own position. A draw is not a step, so it cannot be previewed."""
    seat = seat_in_play(state, person_id, otherwise=Reason.NOT_YOUR_TURN)
    assert state.match
    if state.match.choosing:
        raise IllegalMove(Fault.MUST_CHOOSE)
    draft = draft_turn(state.match.deal.position(seat), move)
    cards = () if draft.has_discarded else tuple(dict.fromkeys(draft.hand))
    objections = {card: choices.objection(draft, Discard(card)) for card in cards}
    # Before the draw, or with an opening unfinished, every card is held for the same reason.
    reasons = {card: (no.fault, *no.details.items()) for card, no in objections.items() if no}
    distinct = {reasons[card]: no for card, no in objections.items() if no}
    held = {why: {"code": no.fault, "message": explain(no)} for why, no in distinct.items()}
    places = {card: choices.places(draft, card) for card in cards}
    is_stranded = draft.has_drawn and not (draft.hand or draft.has_discarded)
    return {
        "hand": write_cards(draft.hand),
        "table": write_table(draft.table),
        "pile": write_cards(draft.pile),
        "opened": draft.opened,
        "opening_points": 0 if draft.start.opened else draft.laid_points,
        "opening_needs": OPENING_POINTS,
        "dead_end": explain(IllegalMove(Fault.MUST_DISCARD)) if is_stranded else None,
        "complete": _is_complete(draft),
        "discards": [str(card) for card, refusal in objections.items() if not refusal],
        "held": {str(card): held[why] for card, why in reasons.items()},
        "places": {str(card): list(map(str, steps)) for card, steps in places.items() if steps},
        "melds": list(map(str, choices.lays(draft, _selection(select, draft)))),
    }


def _selection(text: str, draft: Draft) -> Cards:
    cards = read_cards(text)
    for card in cards:
        if cards.count(card) > draft.hand.count(card):
            raise IllegalMove(Fault.CARD_NOT_IN_HAND, card=card)
    return cards if len(cards) >= SHORTEST_MELD else ()


def _is_complete(draft: Draft) -> bool:
    try:
        draft.check_complete()
    except IllegalMove:
        return False
    return True
