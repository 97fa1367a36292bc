"""The turn that is played for someone whose time has run out."""

from .cards import card_points
from .choices import discards
from .deal import Deal
from .notation import DRAW
from .steps import Discard
from .turn import Draft


def forced_discard(deal: Deal) -> Discard:
    """The drawn card if it may go, else the dearest that may. Looks past a draw not yet made."""
    if not deal.drawn:
        deal = deal.play(DRAW)
    allowed = discards(Draft.begin(deal.position(deal.turn)))
    return Discard(max(allowed, key=lambda card: (card == deal.drawn, card_points(card))))
