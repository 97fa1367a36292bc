"""Reading and writing the one notation of the socket, the log, the records and the tools."""

import re
from collections.abc import Iterable, Iterator

from .cards import DECK, JOKER, Card, Cards
from .faults import Fault, IllegalMove
from .melds import Meld, Slot, arrange
from .steps import Attach, Discard, Lay, Step, Swap, Take

DRAW = "draw"
# The two answers to an offer of re-entry.
RE_ENTER = "reenter"
RETIRE = "retire"

_CARDS = {str(card): card for card in (*DECK, JOKER)}
# Phones follow a suit symbol with a variation selector.
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0e\ufe0f")
_MELD_NUMBER = re.compile(r"[0-9]{1,9}")


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def write_table(melds: Iterable[Meld]) -> list[str]:
    return [str(meld) for meld in melds]


def write_move(steps: Iterable[Step]) -> str:
    return "; ".join(map(str, steps))


def is_draw(move: str) -> bool:
    return move.strip().lower() == DRAW


def read_cards(text: str) -> Cards:
    return tuple(map(_read_card, _words(text)))


def read_meld(text: str) -> Meld:
    return arrange([_read_slot(word) for word in _words(text)])


def read_steps(move: str) -> Iterator[Step]:
    """Read lazily, so that a rule broken by an early step is found before a later typo."""
    if move.strip():
        yield from map(_read_step, move.split(";"))


def _read_step(text: str) -> Step:
    match _words(text):
        case ["TAKE", card]:
            return Take(_read_card(card))
        case ["MELD", *slots] if slots:
            return Lay(tuple(map(_read_slot, slots)))
        case ["ATTACH", slot, number] if _MELD_NUMBER.fullmatch(number):
            return Attach(_read_slot(slot), int(number))
        case ["SWAP", card, number] if _MELD_NUMBER.fullmatch(number):
            return Swap(_read_card(card), int(number))
        case ["DISCARD", card]:
            return Discard(_read_card(card))
    raise IllegalMove(Fault.BAD_NOTATION, text=text.strip())


def _words(text: str) -> list[str]:
    return "=".join(map(str.strip, text.translate(_SUIT_LETTERS).upper().split("="))).split()


def _read_card(word: str) -> Card:
    if word not in _CARDS:
        raise IllegalMove(Fault.BAD_NOTATION, text=word)
    return _CARDS[word]


def _read_slot(word: str) -> Slot:
    if word == "X":
        raise IllegalMove(Fault.JOKER_UNDECLARED)
    face = _CARDS.get(word.removeprefix("X="), JOKER)
    if face == JOKER:
        raise IllegalMove(Fault.BAD_NOTATION, text=word)
    return Slot(face, is_joker=word.startswith("X="))
