"""One bot against a table of another. It plays each shuffle from every side, so luck cancels."""

import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import repeat

from .bots import LEVELS
from .deal import Deal
from .match import Match, Terms
from .position import Position
from .shuffle import Chance

Levels = tuple[str, str]
# After a level's name: in pairs, it takes its partner for one more opponent.
ALONE = "-alone"


@dataclass
class Side:
    """One level's account of some games."""

    level: str
    won: int = 0
    hands: int = 0
    paid: int = 0
    moves: int = 0
    seconds: float = 0
    slowest: float = 0

    def move(self, position: Position) -> str:
        if self.level.endswith(ALONE):
            position = replace(position, pairs=False)
        began = time.process_time()
        move = LEVELS[self.level.removesuffix(ALONE)](position)
        spent = time.process_time() - began
        self.moves, self.seconds = self.moves + 1, self.seconds + spent
        self.slowest = max(self.slowest, spent)
        return move

    def pay(self, points: int) -> None:
        self.hands, self.paid = self.hands + 1, self.paid + points


Game = Callable[[Sequence[Side], Terms, Chance], None]


def one_deal(sides: Sequence[Side], terms: Terms, chance: Chance) -> None:
    seats = range(terms.seats)
    deal = Deal.start(chance, number=1, dealer=0, seats=seats, rules=terms.rules, pairs=terms.pairs)
    while not deal.is_over:
        deal = deal.play(sides[deal.turn].move(deal.position(deal.turn)))
    for seat, side in enumerate(sides[: terms.sides]):
        side.won += deal.is_won_by(seat)
        side.pay(deal.owed(seat))


def whole_match(sides: Sequence[Side], terms: Terms, chance: Chance) -> None:
    match = Match.start(terms, chance)
    while not match.is_over:
        match = match.play(sides[match.turn].move(match.position(match.turn)))
    for seat, side in enumerate(sides[: terms.sides]):
        side.won += match.places[seat] == 1
        for deal in match.finished_deals:
            if seat in deal.hands:
                side.pay(deal.owed(seat))


def from_every_seat(game: Game, levels: Levels, terms: Terms, seed: str) -> tuple[Side, Side]:
    first, second = Side(levels[0]), Side(levels[1])
    for side in range(terms.sides):
        sides = [first if terms.side_of(seat) == side else second for seat in range(terms.seats)]
        game(sides, terms, Chance.of(seed))
    return first, second


def report(levels: Levels, game: Game, terms: Terms, *, games: int, seed: str) -> str:
    seeds = [f"{seed} {number}" for number in range(games // terms.sides)]
    with ProcessPoolExecutor() as pool:
        alike = repeat(game), repeat(levels), repeat(terms)
        rounds = list(pool.map(from_every_seat, *alike, seeds, chunksize=5))
    # The games of one shuffle are not independent, so the interval comes from the shuffles.
    rates = [first.won / terms.sides for first, _ in rounds]
    rate, margin = statistics.mean(rates), 1.96 * statistics.stdev(rates) / len(rates) ** 0.5
    played = f"{len(rates) * terms.sides} {'deals' if game is one_deal else 'matches'}"
    played += " in pairs" if terms.pairs else ""
    company = levels[1] if terms.sides == 2 else f"{terms.sides - 1} × {levels[1]}"
    result = (
        f"{levels[0]} wins {rate:.1%} of {played} against {company} "
        f"(95% interval {max(0, rate - margin):.1%} to {min(1, rate + margin):.1%})"
    )
    return "\n".join([result, *map(_account, zip(*rounds, strict=True))])


def _account(sides: Sequence[Side]) -> str:
    paid = sum(side.paid for side in sides) / sum(side.hands for side in sides)
    thinking = sum(side.seconds for side in sides) / sum(side.moves for side in sides)
    return (
        f"{sides[0].level} pays {paid:.1f} points a deal and thinks {1000 * thinking:.1f} ms a move"
        f", {1000 * max(side.slowest for side in sides):.0f} ms at most"
    )
