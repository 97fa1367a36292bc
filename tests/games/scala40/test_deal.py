from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from games.scala40.cards import JOKER, PACK
from games.scala40.deal import Deal
from games.scala40.faults import IllegalMove
from games.scala40.notation import read_cards, read_meld
from games.scala40.shuffle import Chance
from games.scala40.timeout import forced_discard


def dealt(seed="deal", *, seats=(0, 1, 2), dealer=0, **changes):
    return replace(Deal.start(Chance.of(seed), number=1, dealer=dealer, seats=seats), **changes)


def hands(*texts):
    return dict(enumerate(map(read_cards, texts)))


def pass_turn(deal):
    return deal.play("draw").play(str(forced_discard(deal)))


def test_each_player_gets_thirteen_cards_and_one_is_turned_up():
    deal = dealt(seats=range(6))
    assert [len(hand) for hand in deal.hands.values()] == [13] * 6
    assert (len(deal.pile), len(deal.stock)) == (1, 29)


def test_a_joker_turned_up_goes_under_the_stock():
    seed = next(s for s in map(str, count()) if Chance.of(s).shuffled(PACK, "deal 1")[39] == JOKER)
    deal = dealt(seed)
    assert deal.stock[-1] == JOKER != deal.pile[0]


def test_play_starts_on_the_dealers_left_and_skips_those_who_are_out():
    deal = dealt(seats=(0, 2, 3), dealer=3)
    assert [deal.turn, pass_turn(deal).turn, pass_turn(pass_turn(deal)).turn] == [0, 2, 3]


def test_a_player_draws_once():
    with pytest.raises(IllegalMove, match="already_drawn"):
        dealt().play("draw").play("draw")


def test_an_empty_stock_is_refilled_from_under_the_top_discard():
    under = read_cards("2C 3C 4C 5D 6D 7D")
    deal = pass_turn(dealt(stock=read_cards("9S"), pile=under))
    assert deal.pile == read_cards("9S")
    assert Counter(deal.stock) == Counter(under)
    assert deal.stock not in (under, under[::-1])


def test_the_third_empty_stock_blocks_the_deal():
    deal = dealt(seats=(0, 1))
    turns = 0
    while not deal.is_over:
        deal, turns = pass_turn(deal), turns + 1
    assert (turns, deal.closer) == (3 * 81, None)


def test_a_close_on_the_blocking_turn_stands():
    deal = dealt(turn=0, hands=hands("2C 3C 4C", "9D"), opened={0}, times_emptied=2)
    deal = replace(deal, stock=read_cards("KS")).play("draw").play("meld 2C 3C 4C; discard KS")
    assert deal.closer == 0


def test_leaving_after_drawing_the_last_card_refills_the_stock():
    deal = dealt(stock=read_cards("9S"), pile=read_cards("2C 3C")).play("draw")
    deal = deal.without_seat(deal.turn)
    assert (deal.stock, len(deal.set_aside), deal.turn, deal.drawn) == (
        read_cards("2C"),
        14,
        2,
        None,
    )


def test_penalties():
    deal = dealt(hands=hands("AH KC X 7D", "X X X X AH"), opened={0})
    assert [deal.penalty(0), deal.penalty(1)] == [11 + 10 + 25 + 7, 100]


@pytest.mark.parametrize(
    ("hand", "top_of_stock", "expected"),
    [
        ("AS KC", "2D", "discard 2D"),
        ("3S AS KC", "8H", "discard AS"),
        ("3S 9C", "X", "discard 9C"),
        ("X 3S", "4H", "discard 3S"),
        ("X", "4H", "discard 4H"),
    ],
)
def test_a_timeout_discards_the_drawn_card_or_else_the_dearest(hand, top_of_stock, expected):
    stock = read_cards(f"{top_of_stock} 2C")
    deal = dealt(turn=0, hands=hands(hand, "9D"), table=(read_meld("5H 6H 7H"),), stock=stock)
    assert str(forced_discard(deal)) == str(forced_discard(deal.play("draw"))) == expected
