"""Why a move is refused. Codes, not prose: the edge puts them in the player's language."""

from enum import StrEnum


class Fault(StrEnum):
    BAD_NOTATION = "bad_notation"
    JOKER_UNDECLARED = "joker_undeclared"
    CARD_NOT_IN_HAND = "card_not_in_hand"
    BAD_MELD = "bad_meld"
    TOO_MANY_JOKERS = "too_many_jokers"
    NO_SUCH_MELD = "no_such_meld"
    DOES_NOT_FIT = "does_not_fit"
    WRONG_SWAP = "wrong_swap"
    NOT_OPENED = "not_opened"
    OPENING_BELOW_40 = "opening_below_40"
    ALREADY_DRAWN = "already_drawn"
    NOT_TOP_DISCARD = "not_top_discard"
    TAKEN_CARD_UNUSED = "taken_card_unused"
    DISCARD_FITS = "discard_fits"
    MUST_DRAW = "must_draw"
    MUST_DISCARD = "must_discard"
    # Under house rules only.
    EARLY_CLOSE = "early_close"
    DISCARD_TAKEN = "discard_taken"
    JOKER_UNPLAYED = "joker_unplayed"
    MUST_CHOOSE = "must_choose"


class IllegalMove(Exception):
    """A refusal, with the card, meld or number at fault in `details`."""

    def __init__(self, fault: Fault, **details: object) -> None:
        super().__init__(fault, details)
        self.fault = fault
        self.details = details

    def __str__(self) -> str:
        details = ", ".join(f"{name} {value}" for name, value in self.details.items())
        return f"{self.fault}: {details}" if details else str(self.fault)
