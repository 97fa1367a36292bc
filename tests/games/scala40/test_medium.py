import pytest

from games.scala40.bots.medium import choose_move
from games.scala40.match import Match, Mode, Terms
from games.scala40.notation import write_cards
from games.scala40.shuffle import Chance
from games.scala40.timeout import forced_discard
from games.scala40.turn import judge
from tests.support.positions import position


@pytest.mark.parametrize(
    "closable",
    [
        position("KH KS QH QS X X 2C", opened=False),
        position("8H 8S 8D 8H 8S 8D 2C", opened=False),
        position("8H 6H 5H 2C", table=["3H 4H 5H 6H 7H"]),
        position("4H KC KD 2C", table=["X=4H 5H 6H"]),
        position("8H 4H", table=["5H 6H 7H"], pile="2S", drawn=False),
        position("2H 2D 9C", pile="2S", drawn=False),
        position("X 9C", table=["5H 6H 7H"]),
    ],
    ids=lambda closable: write_cards(closable.hand),
)
def test_it_closes_when_it_can(closable):
    assert judge(closable, choose_move(closable)).hand == ()


def test_it_takes_a_discard_that_opens_and_draws_otherwise():
    hand = "10C JC QC 2D 5H 9S"
    assert choose_move(position(hand, pile="KC", opened=False, drawn=False)).startswith("take KC")
    assert choose_move(position(hand, pile="9C", opened=False, drawn=False)) == "draw"


def test_it_keeps_pairs_and_throws_its_dearest_loose_card():
    assert choose_move(position("KC KD 3H 9S")) == "discard 9S"


def test_it_keeps_a_meld_that_cannot_open_yet():
    assert choose_move(position("2C 3C 4C KD KH", opened=False)) in ("discard KD", "discard KH")


def test_it_beats_a_player_who_only_draws_and_discards():
    for seed in range(20):
        match = Match.start(Terms(2, Mode.DEALS, 1), Chance.of(str(seed)))
        while not match.is_over:
            deal = match.deal
            idle = str(forced_discard(deal)) if deal.drawn else "draw"
            match = match.play(idle if deal.turn else choose_move(deal.position(0)))
        assert match.places == (1, 2)
