"""Refusals, moves and cards in a player's words and language."""

from collections.abc import Mapping
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_noop, pgettext

from games.scala40.cards import JOKER, Card
from games.scala40.faults import Fault, IllegalMove
from games.scala40.melds import Meld, Slot
from games.table.refusals import Reason, Refused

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

_REASONS = {
    Reason.NOT_SEATED: gettext_noop("You do not have a seat at this table."),
    Reason.NOT_YOUR_TURN: gettext_noop("It is not your turn."),
    Reason.STALE: gettext_noop("The table has moved on since you made that move."),
    Reason.NOT_IN_PLAY: gettext_noop("You are not in a match at this table."),
    Reason.NOT_WAITING: gettext_noop("This table has already started or closed."),
    Reason.TABLE_FULL: gettext_noop("Every seat at this table is taken. You can watch."),
    Reason.SEATS_ARRANGED: gettext_noop("You cannot leave a tournament table before it starts."),
    Reason.SEATS_RESERVED: gettext_noop("This is a rematch: its seats are kept. You can watch."),
    Reason.NOT_HOST: gettext_noop("Only the first player to sit down can add computer players."),
    Reason.NO_REMATCH: gettext_noop("A rematch follows a finished match outside a tournament."),
    Reason.BLOCKED: gettext_noop("You cannot sit at this table: someone here has blocked you."),
    Reason.TOO_MANY_TABLES: gettext_noop("You are at too many tables. Finish or leave one first."),
    Reason.NO_HINTS: gettext_noop("Hints are only for practice, alone against the computer."),
    Reason.BAD_PLACES: gettext_noop(
        "Places start at 1, and a shared one skips the next: 1, 2, 2, 4."
    ),
}

_FAULTS = {
    Fault.BAD_NOTATION: gettext_noop("“%(text)s” is not a move that can be played here."),
    Fault.JOKER_UNDECLARED: gettext_noop("Say which card the joker stands for."),
    Fault.CARD_NOT_IN_HAND: gettext_noop("%(card)s is not in your hand."),
    Fault.BAD_MELD: gettext_noop(
        "%(cards)s is not a meld: that takes three or more cards in sequence in one suit, "
        "or of one rank in different suits."
    ),
    Fault.TOO_MANY_JOKERS: gettext_noop("A meld may hold only one joker."),
    Fault.NO_SUCH_MELD: gettext_noop("There is no meld number %(number)s on the table."),
    Fault.DOES_NOT_FIT: gettext_noop("%(card)s does not attach to the %(meld)s."),
    Fault.WRONG_SWAP: gettext_noop("%(card)s does not replace a joker in the %(meld)s."),
    Fault.NOT_OPENED: gettext_noop("Open with 40 points before you attach or take a joker."),
    Fault.OPENING_BELOW_40: gettext_noop(
        "Opening takes 40 points and you have laid %(points)s. Lay more, or undo."
    ),
    Fault.ALREADY_DRAWN: gettext_noop("You have already drawn this turn."),
    Fault.NOT_TOP_DISCARD: gettext_noop("%(card)s is not on top of the discard pile."),
    Fault.TAKEN_CARD_UNUSED: gettext_noop(
        "You took %(card)s: play that card to the table now, or undo."
    ),
    Fault.DISCARD_FITS: gettext_noop("%(card)s attaches to the %(meld)s: it cannot be discarded."),
    Fault.MUST_DRAW: gettext_noop("First draw from the stock or take the discard."),
    Fault.MUST_DISCARD: gettext_noop("Your turn ends with a discard: keep a card for it."),
    Fault.EARLY_CLOSE: gettext_noop("At this table nobody may close on their first turn."),
    Fault.DISCARD_TAKEN: gettext_noop(
        "You took %(card)s: it cannot be discarded in the same turn."
    ),
    Fault.MUST_CHOOSE: gettext_noop("Choose whether to re-enter or to stay out."),
}


def explain(refusal: Refused | IllegalMove) -> str:
    if isinstance(refusal, Refused):
        return gettext(_REASONS[refusal.reason])
    details = {name: in_words(value) for name, value in refusal.details.items()}
    sentence = _pattern(refusal) % details
    return sentence[0].upper() + sentence[1:]


def describe(move: str) -> str:
    """A move as a player would tell it: "takes 7♠, lays 7♣ 7♦ 7♠, discards 2♣"."""
    patterns = {
        "draw": gettext("draws"),
        "take": gettext("takes %(cards)s"),
        "meld": gettext("lays %(cards)s"),
        "attach": gettext("attaches %(cards)s"),
        "swap": gettext("swaps %(cards)s for the joker"),
        "discard": gettext("discards %(cards)s"),
        "reenter": gettext("re-enters"),
        "retire": gettext("stays out"),
    }
    return _step_by_step(move, patterns)


def advise(move: str) -> str:
    """A move as advice: "Take 7♠, lay 7♣ 7♦ 7♠, discard 2♣."."""
    patterns = {
        "draw": pgettext("advice", "draw from the stock"),
        "take": pgettext("advice", "take %(cards)s"),
        "meld": pgettext("advice", "lay %(cards)s"),
        "attach": pgettext("advice", "attach %(cards)s"),
        "swap": pgettext("advice", "swap %(cards)s for the joker"),
        "discard": pgettext("advice", "discard %(cards)s"),
    }
    return f"{capfirst(_step_by_step(move, patterns))}."


def _step_by_step(move: str, patterns: Mapping[str, str]) -> str:
    told = []
    for verb, *words in map(str.split, move.split(";")):
        cards = " ".join(map(symbol, words if verb == "meld" else words[:1]))
        told.append(patterns[verb] % {"cards": cards})
    return ", ".join(told)


def symbol(face: str) -> str:
    """A card of the notation as it is printed: "8♥", or "joker (8♥)"."""
    if face.startswith("X"):
        return gettext("joker") + (f" ({symbol(face[2:])})" if "=" in face else "")
    return face[:-1] + _SUITS[face[-1]]


def _pattern(refusal: IllegalMove) -> str:
    details = refusal.details
    if refusal.fault is Fault.TAKEN_CARD_UNUSED and details["opening"]:
        return gettext("You took %(card)s: that card must be in the melds you open with. Or undo.")
    if refusal.fault is Fault.MUST_DRAW and details.get("stalled"):
        return gettext("Nobody has drawn for three rounds: you must draw from the stock.")
    if refusal.fault is Fault.DISCARD_FITS:
        meld = details["meld"]
        if not isinstance(meld, Meld):
            return gettext("A joker cannot be discarded.")
        if meld.declared == details["card"]:
            return gettext("%(card)s replaces the joker in the %(meld)s: it cannot be discarded.")
    return gettext(_FAULTS[refusal.fault])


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
