from dataclasses import replace

import pytest

from games.scala40.bots import master
from games.scala40.cards import DECK, hand_points
from games.scala40.judgement.judge import Judge
from games.scala40.judgement.masks import BIT, links, mask_of
from games.scala40.notation import read_cards
from games.scala40.position import Mode, Standing
from games.scala40.solver.plays import melds_in
from games.scala40.solver.turns import best_turn
from games.scala40.turn import Draft, judge
from tests.support.played_on import decisions, first_deal, with_other_hidden_cards
from tests.support.positions import dense, from_real_play, position


def test_changing_the_hidden_cards_does_not_change_its_move():
    for number in range(0, 8, 3):
        for match, move in decisions("master", first_deal("hidden", number)):
            other = with_other_hidden_cards(match, number)
            assert other.deal.stock != match.deal.stock
            assert master.choose_move(other.position(0)) == move


def test_it_knows_the_stock_and_the_score_of_those_still_in():
    match = first_deal("score", 7)
    while not match.finished_deals:
        match = match.play(master.choose_move(match.position(match.turn)))
    seat = match.still_in[1]
    order = [*match.still_in[1:], match.still_in[0]]
    seen = match.position(seat)
    assert seen.match.points == tuple(match.points[other] for other in order)
    assert seen.stock == len(match.deal.stock)


def test_near_the_limit_it_keeps_fewer_points_than_when_only_the_deal_counts():
    def kept(seen):
        return hand_points(judge(seen, master.choose_move(seen)).hand)

    near = Standing(Mode.POINTS, 101, (85, 20), (1, 3))
    positions = [seen for seen in from_real_play(16, seats=(2,)) if seen.opened]
    shed = [kept(seen) - kept(replace(seen, match=near)) for seen in positions]
    assert sum(points > 0 for points in shed) > 10 + 1.5 * sum(points < 0 for points in shed)


@pytest.mark.parametrize("in_a_hurry", [False, True])
def test_it_moves_legally_from_hands_made_to_be_hard(in_a_hurry):
    for seed in range(40):
        seen = dense(seed, cards=1 + seed % 14, melds=5)
        turn = judge(seen, master.choose_move(seen, in_a_hurry=in_a_hurry))
        assert turn.has_discarded


def test_it_never_passes_up_a_close():
    for seen in from_real_play(12):
        can_close = not best_turn(Draft.begin(seen)).hand
        assert (not judge(seen, master.choose_move(seen)).hand) == can_close


def test_the_cards_that_complete_a_meld_are_those_that_the_solver_finds():
    for seen in from_real_play(2):
        hand = tuple(card for card in dict.fromkeys(seen.hand) if card in BIT)
        completing = [c for c in DECK if any(c in meld.cards for meld in melds_in((*hand, c)))]
        assert links(mask_of(hand)).meld == mask_of(completing)


@pytest.mark.parametrize(
    ("hand", "closing"),
    [
        ("8H 9H 2C", "7H 7H 10H 10H X X X X"),
        # The card that makes the meld leaves nothing to discard.
        ("8H 9H", ""),
        ("2C", "X X X X"),
        ("KH AH 2C", "QH QH X X X X"),
    ],
)
def test_it_counts_the_cards_that_would_close(hand, closing):
    seen = position(hand, ["5C 5D 5H 5S"], drawn=False)
    assert Judge(seen).options.drawing().prospects.closing == len(read_cards(closing))
