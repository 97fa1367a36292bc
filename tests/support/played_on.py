"""Bots' decisions with the whole deal around them, and what comes of playing on from one."""

from dataclasses import replace
from random import Random

from games.scala40.bots import LEVELS
from games.scala40.match import Match, Mode, Terms
from games.scala40.shuffle import Chance


def first_deal(seed, number):
    """Tables of two, three and four, for one deal and to 101 in turn."""
    mode, target = ((Mode.DEALS, 1), (Mode.POINTS, 101))[number % 2]
    return Match.start(
        Terms((2, 2, 3, 4)[number // 2 % 4], mode, target), Chance.of(f"{seed} {number}")
    )


def decisions(level, match):
    """Those of seat 0 in one deal against medium bots, each as the match before it and the move."""
    while not match.finished_deals:
        move = LEVELS["medium" if match.turn else level](match.position(match.turn))
        if not match.turn:
            yield match, move
        match = match.play(move)


def with_other_hidden_cards(match, seed):
    """The same for the seat to move, who cannot see the stock or the others' hands."""
    deal = match.deal
    others = [seat for seat in deal.hands if seat != deal.turn]
    hidden = [*deal.stock, *(card for seat in others for card in deal.hands[seat])]
    Random(seed).shuffle(hidden)
    hands = {seat: tuple(hidden.pop() for _ in deal.hands[seat]) for seat in others}
    return replace(match, deal=replace(deal, hands={**deal.hands, **hands}, stock=tuple(hidden)))


def play_on(match, move, level):
    """Whether seat 0 then closes the deal, and what it pays beyond the others' average."""
    match = match.play(move)
    while not match.finished_deals:
        match = match.play(LEVELS["medium" if match.turn else level](match.position(match.turn)))
    own, *others = match.score_lines[0].pays
    return match.score_lines[0].closer == 0, own - sum(others) / len(others)
