"""Deals played to learn from: each choice made, and what it turned out to be worth."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from ..bots import easy, expert, medium
from ..deal import Deal
from ..house_rules import CLUB, HouseRule, HouseRules
from ..pairs import SEATS_IN_PAIRS
from ..position import Mode, Standing
from ..shuffle import Chance
from .judge import FULL, Judge, Weighing
from .network import PAYMENTS, Matrix, Weights

_SEATS = {2: 52, 3: 17, 4: 23, 5: 4, 6: 4}
_TRIES_SOMETHING_ELSE = 0.08
# How much worse than the best move, in deals, a try usually is.
_DARING = 0.08
_OPPONENTS = {"easy": easy.choose_move, "medium": medium.choose_move, "expert": expert.choose_move}
# Named one by one, so that a new house rule does not change what the seed fits.
_RULES = (
    HouseRule.LONG_RUNS,
    HouseRule.ALWAYS_DRAW,
    HouseRule.NO_FIRST_ROUND_CLOSE,
    HouseRule.FREE_TAKE,
    HouseRule.DOUBLE_CLOSE,
    HouseRule.RE_ENTRY,
)


class Choice(NamedTuple):
    row: Matrix
    # The forecast for the best option, which is not always the one that was tried.
    best: Matrix
    was_best: bool


class Company(NamedTuple):
    match: Standing
    # By seat.
    levels: list[str]


def lessons(
    weights: Weights, seeds: list[str], memory: float, pairs: bool
) -> tuple[Matrix, Matrix]:
    """Rows, and their targets by temporal differences. `memory` is the method's lambda."""
    rows, targets = [], []
    for seed in seeds:
        deal, choices = _play(weights, Random(seed), Chance.of(seed), pairs=pairs)
        for seat, made in choices.items():
            target = _outcome(deal, seat)
            for choice in reversed(made):
                rows.append(choice.row)
                targets.append(target)
                kept = memory if choice.was_best else 0
                target = kept * target + (1 - kept) * choice.best
    return np.array(rows), np.array(targets)


def _play(
    weights: Weights, luck: Random, chance: Chance, *, pairs: bool
) -> tuple[Deal, dict[int, list[Choice]]]:
    match, levels = _some_pairs(luck) if pairs else _some_singles(luck)
    dealer, seats, rules = luck.randrange(len(levels)), range(len(levels)), _some_rules(luck)
    deal = Deal.start(chance, number=1, dealer=dealer, seats=seats, rules=rules, pairs=pairs)
    choices: dict[int, list[Choice]] = {seat: [] for seat in seats if levels[seat] == "master"}
    while not deal.is_over:
        seat, position = deal.turn, deal.position(deal.turn)
        if seat not in choices:
            deal = deal.play(_OPPONENTS[levels[seat]](position))
            continue
        points = (*match.points[seat:], *match.points[:seat])
        judge = Judge(replace(position, match=match._replace(points=points)), weights)
        options = judge.options.worth_weighing(FULL)
        if isinstance(options, str):
            deal = deal.play(options)
            continue
        weighing = judge.weigh(options)
        best, tried = weighing.best, _pick(weighing, luck)
        row, expected = weighing.rows[tried].copy(), weighing.forecasts[best].copy()
        choices[seat].append(Choice(row, expected, tried == best))
        deal = deal.play(options[tried].move)
    return deal, choices


def _pick(weighing: Weighing, luck: Random) -> int:
    if luck.random() >= _TRIES_SOMETHING_ELSE:
        return weighing.best
    # Now and then anything at all, since the coach must also price a blunder.
    daring = _DARING if luck.random() < 0.75 else 1
    odds = np.exp((weighing.values - weighing.values.max()) / daring)
    return luck.choices(range(len(odds)), odds.tolist())[0]


def _some_singles(luck: Random) -> Company:
    [count] = luck.choices(list(_SEATS), list(_SEATS.values()))
    match = _some_match(luck, count)
    return Company(match, _some_levels(luck, count, match))


def _some_pairs(luck: Random) -> Company:
    """A partner is often a person, who lays what they can as the medium bot does."""
    match = _some_match(luck, seats=2)
    match = match._replace(points=2 * match.points, deals_won=2 * match.deals_won)
    others = luck.choice((("master",), ("master",), ("master", "medium")))
    return Company(match, ["master", *(luck.choice(others) for _ in range(SEATS_IN_PAIRS - 1))])


def _some_match(luck: Random, seats: int) -> Standing:
    nothing = (0,) * seats
    if luck.random() < (0.55 if seats == 2 else 0.3):
        return Standing(Mode.DEALS, luck.choice((1, 3)), nothing, nothing)
    reached = luck.choice((1, 40, 70, 101))
    return Standing(Mode.POINTS, 101, tuple(luck.randrange(reached) for _ in nothing), nothing)


def _some_levels(luck: Random, seats: int, match: Standing) -> list[str]:
    if seats == 2 and match.mode is Mode.DEALS:
        return ["master", luck.choice(("master", "master", "expert", "expert", "medium"))]
    mixed = ("master", "master", "medium", "medium", "easy")
    company = luck.choice((("medium",), ("medium",), ("master",), mixed))
    return ["master", *(luck.choice(company) for _ in range(seats - 1))]


def _some_rules(luck: Random) -> HouseRules:
    if luck.random() < 0.8:
        return frozenset()
    return frozenset(rule for rule in _RULES if luck.random() < (0.5 if rule in CLUB else 0.35))


def _outcome(deal: Deal, seat: int) -> Matrix:
    def shared(payer: int) -> list[float]:
        paid = deal.owed(payer)
        return [float(np.interp(paid, PAYMENTS, only)) for only in np.eye(len(PAYMENTS))]

    others = [shared(other) for other in deal.hands if other not in deal.team(seat)]
    return np.array([shared(seat), np.mean(others, axis=0)], dtype=np.float32)
