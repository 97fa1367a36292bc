"""Hidden cards stay hidden: changing what a viewer may not know never changes what they get."""

import random
from dataclasses import replace

import pytest

from games.consumers.preview import preview
from games.scala40.shuffle import Chance
from games.table.view import view
from tests.support.tables import let_it_fall_due, move, playing, whole_turn


def with_secrets_redealt(state, seat, rng):
    deal = state.match.deal
    others = [other for other in deal.hands if other != seat]
    unseen = [*deal.stock, *(card for other in others for card in deal.hands[other])]
    rng.shuffle(unseen)
    hands = {other: tuple(unseen.pop() for _ in deal.hands[other]) for other in others}
    drawn = hands[deal.turn][-1] if deal.drawn and deal.turn != seat else deal.drawn
    last_turn = deal.last_turn
    if last_turn:
        # The last turn remembers its player's hand: give it more cards than it had.
        start = replace(last_turn.start, hand=last_turn.start.hand + tuple(unseen[:2]))
        is_free = last_turn.steps[-1].card in start.hand and len(last_turn.steps) == 1
        held_back = any(last_turn.steps[-1].card in meld.accepts for meld in start.table)
        if is_free and not held_back and str(last_turn.steps[-1].card) != "X":
            last_turn = replace(last_turn, start=start, hand=last_turn.hand + tuple(unseen[:2]))
    deal = replace(
        deal,
        hands={**deal.hands, **hands},
        stock=tuple(unseen),
        drawn=drawn,
        last_turn=last_turn,
        chance=Chance("another"),
    )
    return replace(state, match=replace(state.match, deal=deal))


@pytest.mark.parametrize(
    ("seats", "mode", "target"), [(2, "deals", 3), (4, "points", 101), (6, "deals", 2)]
)
def test_no_view_or_preview_depends_on_a_hidden_card_in_a_whole_match(seats, mode, target):
    rng, seed = random.Random(seats), "a secret seed"
    state = playing(seats, mode=mode, target=target, seed=seed)
    while state.status == "playing":
        for seat in (None, state.turn, (state.turn + 1) % seats):
            viewer = None if seat is None else state.players[seat].person.id
            other = with_secrets_redealt(state, seat, rng)
            seen = view(state, person_id=viewer, now=0)
            assert seen == view(other, person_id=viewer, now=0)
            assert seed not in str(seen)
            assert state.match.deal.chance.key not in str(seen)
            if seat in state.match.still_in:
                asked = {"person_id": viewer, "move": "", "select": ""}
                assert preview(state, **asked) == preview(other, **asked)
        state = move(state)
    assert view(state, person_id=None, now=0)["seed"] == seed


def test_the_score_sheet_shows_how_each_penalty_adds_up():
    state = playing(4, target=2)
    while state.match.deal.number == 1:
        state = move(state)
    frame = view(state, person_id=None, now=0)
    for hand in frame["sheet"]["hands"]:
        assert hand["pays"] == (sum(hand["values"]) if hand["opened"] else 100)
        assert hand["pays"] == frame["players"][hand["seat"]]["points"]
        assert (hand["cards"] == "") == (hand["seat"] == frame["sheet"]["closer"])


def test_a_discard_made_by_the_clock_is_marked_until_the_next_deal():
    state = let_it_fall_due(whole_turn(playing(target=3)))
    frame = view(state, person_id=None, now=0)
    assert frame["timeouts"] == [len(frame["moves"]) - 1]
    while state.match.deal.number == 1:
        state = move(state)
    assert view(state, person_id=None, now=0)["timeouts"] == []
