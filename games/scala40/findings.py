"""What the coach can say of a move. These codes are stored with reviews, so they are for good."""

from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    """What should have been done."""

    CLOSE = "close"
    TAKE_TO_CLOSE = "take_to_close"
    OPENING = "opening"
    TAKE_TO_OPEN = "take_to_open"
    TAKE = "take"
    DRAW = "draw"
    LAY = "lay"
    HOLD = "hold"
    ATTACH = "attach"
    SWAP = "swap"
    KEEP_JOKER = "keep_joker"
    ARRANGE = "arrange"
    DISCARD = "discard"


class Why(StrEnum):
    """Beside each, the facts that it comes with."""

    CLOSES = "closes"
    UNOPENED = "unopened"
    WAITING_BY_DEALS = "waiting_by_deals"
    WAITING_BY_POINTS = "waiting_by_points"
    FREES_A_JOKER = "frees_a_joker"  # card
    JOKER_IN_HAND = "joker_in_hand"
    TAKES_AND_SHEDS = "takes_and_sheds"  # card
    TWO_CARDS = "two_cards"
    GIVES_PLACES = "gives_places"  # count
    PLACES_FOR_THE_PARTNER = "places_for_the_partner"
    FEEDS_A_TAKER = "feeds_a_taker"  # card, other
    FEEDS_WHEN_ONE_WAS_SAFE = "feeds_when_one_was_safe"  # card, other, thrown
    FEEDS = "feeds"  # card, other
    BREAKS_A_MELD = "breaks_a_meld"  # card
    OUTS_TO_CLOSE = "outs_to_close"  # count, better
    OUTS_TO_OPEN = "outs_to_open"  # count, better
    OUTS = "outs"  # count, better
    POINTS_IN_DANGER = "points_in_danger"  # count, better, cards, seat
    POINTS = "points"  # count, better
    IN_THE_LONG_RUN = "in_the_long_run"


# Cards are in the notation, and a seat is a distance from the player's own.
Facts = dict[str, str | int]


class Finding(NamedTuple):
    mark: Mark
    better: str
    # What the move gave up, where closing a deal rather than losing it is worth 1.
    cost: float
    why: Why
    facts: Facts

    @property
    def about(self) -> int:
        """The other player that the reason speaks of, as a distance."""
        return int(self.facts.get("seat", 1))
