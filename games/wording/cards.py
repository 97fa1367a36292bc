"""Cards and melds, as they are printed and as they are spoken of."""

from typing import Any

from django.utils.translation import gettext, gettext_noop

from games.scala40.cards import JOKER, Card
from games.scala40.melds import Meld, Slot

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_LONGEST_QUOTE = 40

# One for each rank, since the article depends on it in Italian: il 7, l'8, la donna.
_THE_CARD = (
    gettext_noop("the A%(suit)s"),
    gettext_noop("the 2%(suit)s"),
    gettext_noop("the 3%(suit)s"),
    gettext_noop("the 4%(suit)s"),
    gettext_noop("the 5%(suit)s"),
    gettext_noop("the 6%(suit)s"),
    gettext_noop("the 7%(suit)s"),
    gettext_noop("the 8%(suit)s"),
    gettext_noop("the 9%(suit)s"),
    gettext_noop("the 10%(suit)s"),
    gettext_noop("the J%(suit)s"),
    gettext_noop("the Q%(suit)s"),
    gettext_noop("the K%(suit)s"),
)


def symbol(face: str) -> str:
    """A card of the notation as it is printed: "8♥", or "joker (8♥)"."""
    if face.startswith("X"):
        return gettext("joker") + (f" ({symbol(face[2:])})" if "=" in face else "")
    return face[:-1] + _SUITS[face[-1]]


def in_words(detail: Any) -> str:
    match detail:
        case Card() if detail == JOKER:
            return gettext("the joker")
        case Card():
            return gettext(_THE_CARD[detail.rank - 1]) % {"suit": _SUITS[detail.suit]}
        case Meld() if detail.is_run:
            # Translators: a meld is what a card goes to, so its name may carry the preposition.
            return gettext("run %(ranks)s") % {"ranks": "-".join(map(_rank, detail.slots))}
        case Meld() if not detail.open_faces:
            return gettext("four %(rank)ss") % {"rank": _rank(detail.slots[0])}
        case Meld():
            return gettext("set of %(rank)ss") % {"rank": _rank(detail.slots[0])}
        case tuple():
            return " ".join(_rank(slot) + _SUITS[slot.face.suit] for slot in detail)
    return str(detail)[:_LONGEST_QUOTE]


def _rank(slot: Slot) -> str:
    return str(slot.face)[:-1]
