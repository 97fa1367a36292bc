"""Properties of whole matches, played by a mix of good, aimless and illegal moves."""

import random
from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from games.scala40 import choices
from games.scala40.bots.medium import choose_move
from games.scala40.cards import DECK, JOKER, PACK
from games.scala40.faults import IllegalMove
from games.scala40.match import Match, Mode, Terms
from games.scala40.notation import read_meld, write_move
from games.scala40.shuffle import Chance
from games.scala40.solver.plays import melds_in
from games.scala40.steps import Discard, Lay, Take
from games.scala40.timeout import forced_discard
from games.scala40.turn import Draft

MOVES_THAT_NO_MATCH_NEEDS = 20_000

terms = st.one_of(
    st.builds(Terms, st.integers(2, 6), st.just(Mode.DEALS), st.integers(1, 3)),
    st.builds(Terms, st.integers(2, 6), st.just(Mode.POINTS), st.sampled_from([101, 151])),
)


def aimless_move(position, rng):
    """Random legal steps, which reach corners that a sensible player avoids."""
    draft = Draft.begin(position)
    if not position.drawn:
        draft = draft.then(Take(position.pile[-1]))
    for _ in range(rng.randrange(8)):
        steps = [Lay(meld.slots) for meld in melds_in(draft.hand)]
        steps += [step for card in draft.hand for step in choices.places(draft, card)]
        if steps:
            draft = draft.then(rng.choice(steps))
    if allowed := choices.discards(draft):
        return write_move(draft.then(Discard(rng.choice(allowed))).steps)
    return None


def wild_move(match, rng):
    cards = [*match.deal.hands[match.deal.turn], rng.choice(DECK), f"X={rng.choice(DECK)}"]
    steps = [
        f"take {rng.choice(cards)}",
        f"meld {' '.join(map(str, rng.choices(cards, k=3)))}",
        f"attach {rng.choice(cards)} {rng.randrange(5)}",
        f"swap {rng.choice(cards)} {rng.randrange(5)}",
        f"discard {rng.choice(cards)}",
    ]
    return "; ".join(rng.sample(steps, rng.randint(1, 3)))


def next_move(match, rng, idleness):
    deal = match.deal
    if rng.random() < idleness:
        return str(forced_discard(deal)) if deal.drawn else "draw"
    position = deal.position(deal.turn)
    return (rng.random() < 0.5 and aimless_move(position, rng)) or choose_move(position)


def check_the_cards(deal):
    laid = [card for meld in deal.table for card in meld.cards]
    held = [card for hand in deal.hands.values() for card in hand]
    assert Counter([*laid, *held, *deal.stock, *deal.pile, *deal.set_aside]) == Counter(PACK)
    for meld in deal.table:
        assert read_meld(str(meld)) == meld
        assert 3 <= len(meld.cards) <= 5
        assert meld.cards.count(JOKER) <= 1


def snapshot(match):
    deal = match.deal
    return repr(
        (deal.hands, deal.stock, deal.pile, deal.table, deal.turn, deal.drawn, match.points)
    )


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(terms, st.integers(0, 2**32), st.sampled_from([0, 0.3, 1]), st.sampled_from([0, 0.01]))
def test_a_match_keeps_its_cards_always_has_a_turn_ends_and_replays(
    terms, seed, idleness, quitting
):
    rng = random.Random(seed)
    match = first = Match.start(terms, Chance.of(str(seed)))
    log = []
    while not match.is_over:
        assert len(log) < MOVES_THAT_NO_MATCH_NEEDS
        before = snapshot(match)
        with suppress(IllegalMove):
            match.play(wild_move(match, rng))
        assert snapshot(match) == before
        if rng.random() < quitting:
            log.append((Match.resign, rng.choice(match.still_in)))
        else:
            log.append((Match.play, next_move(match, rng, idleness)))
        act, argument = log[-1]
        match = act(match, argument)
        check_the_cards(match.deal)

    assert match.places.count(1) == 1
    assert all(place == 1 + sum(p < place for p in match.places) for place in match.places)
    replayed = Match.start(terms, Chance.of(str(seed)))
    assert replayed == first
    for act, argument in log:
        replayed = act(replayed, argument)
    assert replayed == match
