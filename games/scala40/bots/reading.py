"""What a seat can work out about the cards that it cannot see."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property

from ..cards import ACE, COPIES, DECK, JOKER, SUITS, Card
from ..deal import HAND_SIZE
from ..house_rules import HouseRule
from ..melds import HIGH_ACE, Meld, accepted_by, run_card
from ..notation import DRAW, read_steps
from ..position import Opponent, Position
from ..steps import Discard, Take

_DEALT = Opponent(HAND_SIZE, opened=False)
# Someone who threw a card probably held nothing that goes with it.
_DOUBT_NEAR_A_DISCARD = 0.55
_TURNS_REMEMBERED = 6
# An opened player's chance of closing next turn, by cards held, other than by attaching.
_CLOSING_CHANCE = {1: 0.04, 2: 0.03, 3: 0.13, 4: 0.06, 5: 0.03, 6: 0.02, 7: 0.015}


@cache
def completing_pairs(card: Card) -> tuple[tuple[Card, Card], ...]:
    """The pairs that make a meld with this card."""
    kin = [Card(card.rank, suit) for suit in SUITS if suit != card.suit]
    heights = (ACE, HIGH_ACE) if card.rank == ACE else (card.rank,)
    runs = [
        (run_card(height + a, card.suit), run_card(height + b, card.suit))
        for height in heights
        for a, b in ((-2, -1), (-1, 1), (1, 2))
        if height + a >= ACE and height + b <= HIGH_ACE
    ]
    return (kin[0], kin[1]), (kin[0], kin[2]), (kin[1], kin[2]), *runs


PARTNERS = {card: {other for pair in completing_pairs(card) for other in pair} for card in DECK}


class Reading:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.others = position.others or (_DEALT,)
        # By distance. A partner's close is this seat's own.
        self.rivals = dict(enumerate(self.others, start=1))
        if position.pairs:
            del self.rivals[2]
        laid = (card for meld in position.table for card in meld.cards)
        self.live = COPIES - Counter((*position.hand, *position.pile, *laid))
        self.unseen = max(1, self.live.total())

    def share(self, cards: Iterable[Card]) -> float:
        """The chance that an unseen card is one of these."""
        return sum(self.live[card] for card in cards) / self.unseen

    def share_accepted(self, melds: Iterable[Meld]) -> float:
        return self.share(accepted_by(melds))

    @cached_property
    def danger(self) -> float:
        """The chance that a rival closes before this seat plays again."""
        attachable = self.share_accepted(self.position.table) + self.share([JOKER])
        return sum(
            _CLOSING_CHANCE.get(other.cards, 0.005) + (attachable if other.cards == 1 else 0)
            for other in self.rivals.values()
        )

    def feeds(self, card: Card) -> float:
        """The chance that the next player can take this discard."""
        neighbour = self.others[0]
        if HouseRule.TAKE_WHEN_OPENED in self.position.rules and not neighbour.opened:
            return 0
        if card == JOKER:
            return 1
        if neighbour.cards < 3:
            return 0
        holds = self._neighbour_holds
        pairs = sum(holds.get(a, 0) * holds.get(b, 0) for a, b in completing_pairs(card))
        # Players keep pairs, so a hand holds more of them than chance would give it.
        return min(1, pairs * (1 + 12 / neighbour.cards)) * (1 if neighbour.opened else 0.5)

    @cached_property
    def _neighbour_holds(self) -> dict[Card, float]:
        rate = self.others[0].cards / self.unseen
        holds = {card: rate * copies for card, copies in self.live.items()}
        moves = [move for seat, move in self.position.history if seat == 1 and move != DRAW]
        for age, move in enumerate(reversed(moves[-_TURNS_REMEMBERED:])):
            steps = list(read_steps(move))
            if isinstance(steps[-1], Discard):
                for card in PARTNERS.get(steps[-1].card, ()):
                    holds[card] = holds.get(card, 0) * (1 - _DOUBT_NEAR_A_DISCARD * 0.85**age)
            # A card that was taken and not played is known to be in the hand.
            if isinstance(steps[0], Take) and len(steps) == 2:
                holds[steps[0].card] = 1
        return holds
