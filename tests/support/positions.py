"""Positions for the solver: from real play, and dense ones that are made to be hard."""

import random
from collections import Counter
from contextlib import suppress

from games.scala40.bots import medium
from games.scala40.cards import JOKER, PACK
from games.scala40.deal import Deal
from games.scala40.position import Position
from games.scala40.shuffle import Chance
from games.scala40.solver.plays import melds_in
from games.scala40.tools import read_whole_position


def position(hand, table=(), *, opened=True, drawn=True, pile="", **more):
    fields = {"hand": hand, "table": list(table), "opened": opened, "drawn": drawn, "pile": pile}
    return read_whole_position(fields | more)


def from_real_play(deals, seats=(2, 3, 4, 6)):
    for number in range(deals):
        players = range(seats[number % len(seats)])
        deal = Deal.start(Chance.of(f"real {number}"), number=1, dealer=0, seats=players)
        while not deal.is_over:
            seen = deal.position(deal.turn)
            if seen.drawn:
                yield seen
            deal = deal.play(medium.choose_move(seen))


def dense(seed, cards, melds=3, rules=frozenset()):
    """Few ranks and suits, so that nearly every card can do several things."""
    rng = random.Random(seed)
    ranks = rng.choice([range(1, 9), (1, *range(7, 14)), (1, 10, 11, 12, 13), range(1, 14)])
    suits = rng.choice(["H", "HS", "HSD", "HSDC"] if len(ranks) < 13 else ["H"])
    pack = [card for card in PACK if card == JOKER or (card.rank in ranks and card.suit in suits)]
    table = []
    for _ in range(rng.randint(0, melds)):
        with suppress(IndexError):
            meld = rng.choice(list(melds_in(tuple(pack))))
            if len(pack) - len(meld.cards) >= cards:
                table.append(meld)
                pack = list((Counter(pack) - Counter(meld.cards)).elements())
    hand = tuple(rng.sample(pack, min(cards, len(pack))))
    return Position(hand, rng.random() < 0.5, True, tuple(table), (), rules)
