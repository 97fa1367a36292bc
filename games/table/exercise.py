"""One way to start from a given position, at a table that is stored nowhere."""

from collections.abc import Sequence

from games.scala40.deal import Deal
from games.scala40.match import Match, Mode, Terms
from games.scala40.shuffle import EMPTY_CUT

from .state import Person, Player, Setup, TableState


def table_at(deal: Deal, people: Sequence[Person], *, bot_level: str = "medium") -> TableState:
    """A match of this one deal, with no clock, in which `deal.turn` is to move.

    `people` has someone for each seat, also for a seat that is out and so has no hand.
    """
    seats = range(len(people))
    if deal.is_over or deal.turn not in deal.hands or not set(deal.hands) <= set(seats):
        raise ValueError("The deal must be in play, and each hand needs a person.")
    terms = Terms(len(people), Mode.DEALS, target=1, rules=deal.rules, pairs=deal.pairs)
    zeros = (0,) * len(people)
    places = tuple(None if seat in deal.hands else len(deal.hands) + 1 for seat in seats)
    return TableState(
        Setup(
            "exercise",
            terms,
            seed="",
            turn_seconds=0,
            bank_seconds=0,
            waits_until=0,
            bot_level=bot_level,
            may_be_rated=False,
        ),
        players=tuple(Player(person, arrival=0, cut_hash=EMPTY_CUT) for person in people),
        match=Match(terms, deal, points=zeros, deals_won=zeros, places=places),
    )
