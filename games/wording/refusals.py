"""Why the rules or a table say no, in a player's words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext, gettext_noop

from games.scala40.faults import Fault, IllegalMove
from games.scala40.melds import Meld
from games.table.refusals import Reason, Refused
from portal.refusals import Refusal

from .cards import in_words

_REASONS = {
    Reason.NOT_SEATED: gettext_noop("You do not have a seat at this table."),
    Reason.NOT_YOUR_TURN: gettext_noop("It is not your turn."),
    Reason.STALE: gettext_noop("The table has moved on since you made that move."),
    Reason.NOT_IN_PLAY: gettext_noop("You are not in a match at this table."),
    Reason.NOT_WAITING: gettext_noop("This table has already started or closed."),
    Reason.TABLE_FULL: gettext_noop("Every seat at this table is taken. You can watch."),
    Reason.SEATS_ARRANGED: gettext_noop("You cannot leave a tournament table before it starts."),
    Reason.SEATS_RESERVED: gettext_noop("This is a rematch: its seats are kept. You can watch."),
    Reason.NOT_HOST: gettext_noop("Only the first player to sit down can do that."),
    Reason.NO_REMATCH: gettext_noop("A rematch follows a finished match outside a tournament."),
    Reason.BLOCKED: gettext_noop("You cannot sit at this table. Choose another."),
    Reason.TOO_MANY_TABLES: gettext_noop("You are at too many tables. Finish or leave one first."),
    Reason.NO_HINTS: gettext_noop("Hints are only for practice, alone against the computer."),
    Reason.REMOVED: gettext_noop("You were removed from this table, so you can only watch."),
    Reason.NO_REMOVING: gettext_noop("Nobody can be removed from this kind of table."),
    Reason.BOT_STAYS: gettext_noop("A computer player can be removed only at a private table."),
    Reason.ALREADY_SEATED: gettext_noop("You already have a seat at this table."),
    Reason.PAUSED: gettext_noop("The match is paused."),
    Reason.NO_PAUSE: gettext_noop("A pause is for a timed match outside a tournament."),
    Reason.NO_MORE_PAUSES: gettext_noop("You have already asked for three pauses in this match."),
    Reason.SIDE_FULL: gettext_noop("That pair is complete. There is room only in the other."),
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
    Fault.JOKER_UNPLAYED: gettext_noop(
        "At this table a joker that you take must go down in the same turn: play it, or undo."
    ),
    Fault.MUST_CHOOSE: gettext_noop("Choose whether to re-enter or to stay out."),
}


def refusal_for(reason: Reason) -> Refusal:
    return Refusal(reason, gettext(_REASONS[reason]))


@contextmanager
def worded() -> Iterator[None]:
    """Stands around calls to the pure packages, which refuse in codes alone."""
    try:
        yield
    except Refused as refused:
        raise refusal_for(refused.reason) from refused
    except IllegalMove as illegal:
        raise Refusal(illegal.fault, explain(illegal)) from illegal


def explain(refusal: IllegalMove) -> str:
    details = {name: in_words(value) for name, value in refusal.details.items()}
    sentence = _pattern(refusal) % details
    return sentence[0].upper() + sentence[1:]


def _pattern(refusal: IllegalMove) -> str:
    details = refusal.details
    if refusal.fault is Fault.TAKEN_CARD_UNUSED and details["opening"]:
        return gettext("You took %(card)s: that card must be in the melds you open with. Or undo.")
    if refusal.fault is Fault.MUST_DRAW and details.get("stalled"):
        return gettext("Nobody has drawn for three rounds: you must draw from the stock.")
    if refusal.fault is Fault.NOT_OPENED and details.get("taking"):
        return gettext(
            "At this table you may take the discard only after you have opened. "
            "Draw from the stock."
        )
    if refusal.fault is Fault.DISCARD_FITS:
        meld = details["meld"]
        if not isinstance(meld, Meld):
            return gettext("A joker cannot be discarded.")
        if meld.declared == details["card"]:
            return gettext("%(card)s replaces the joker in the %(meld)s: it cannot be discarded.")
    return gettext(_FAULTS[refusal.fault])
