from dataclasses import replace

import pytest

from games.scala40.bots import medium
from games.scala40.deal import Deal
from games.scala40.house_rules import CLUB
from games.scala40.notation import write_cards, write_table
from games.scala40.shuffle import Chance
from games.table.exercise import table_at
from games.table.reducer import apply
from games.table.state import Event, Kind, Person
from games.table.view import view

PEOPLE = [Person(seat + 1, f"player {seat}") for seat in range(6)]


def deal_after(moves, seats, rules=frozenset()):
    deal = Deal.start(Chance.of("exercise"), number=3, dealer=0, seats=seats, rules=rules)
    for _ in range(moves):
        deal = deal.play(medium.choose_move(deal.position(deal.turn)))
    return deal


@pytest.mark.parametrize("moves", [0, 1, 14, 15])
@pytest.mark.parametrize(("seats", "rules"), [(2, frozenset()), (6, CLUB)])
def test_a_table_shows_and_plays_the_deal_that_it_was_given(seats, rules, moves):
    deal = deal_after(moves, range(seats), rules)
    state, mover = table_at(deal, PEOPLE[:seats]), PEOPLE[deal.turn]
    seen = view(state, person_id=mover.id, now=0)
    assert seen["you"] == seen["turn"] == deal.turn
    assert seen["hand"] == write_cards(deal.hands[deal.turn])
    assert (seen["table"], seen["rules"]) == (write_table(deal.table), sorted(rules))
    assert seen["drawn"] == (deal.drawn is not None)
    assert set(seen["clock"].values()) == {None}
    move = medium.choose_move(deal.position(deal.turn))
    assert apply(state, Event(Kind.MOVE, 0, mover, move)).match.deal == deal.play(move)


def test_a_seat_with_no_hand_is_out():
    assert table_at(deal_after(2, [0, 2, 3]), PEOPLE[:4]).match.still_in == [0, 2, 3]


def test_a_deal_that_is_over_or_lacks_people_is_refused():
    deal = deal_after(0, range(3))
    for wrong, people in ((deal, PEOPLE[:2]), (replace(deal, closer=0), PEOPLE[:3])):
        with pytest.raises(ValueError, match="must be in play"):
            table_at(wrong, people)
