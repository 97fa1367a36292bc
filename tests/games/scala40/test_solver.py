from dataclasses import replace

import pytest

from games.scala40.cards import hand_points
from games.scala40.house_rules import HouseRule
from games.scala40.notation import write_move
from games.scala40.solver.search import Search
from games.scala40.solver.turns import best_turn, starts
from games.scala40.turn import Draft, judge
from tests.support.exhaustive import fewest_by_trying_everything
from tests.support.positions import dense, from_real_play, position


def left_by_the_solver(draft):
    turn = best_turn(draft)
    return turn and hand_points(judge(draft.start, write_move(turn.steps)).hand)


@pytest.mark.parametrize(
    ("hand", "table", "opened", "left"),
    [
        ("KH KS QH QS X X 2C", [], False, 0),
        ("8H 8S 8D 8H 8S 8D 2C", [], False, 0),
        ("X X X X KH KS QH QS 9D 9C 5C 6C 2D", [], False, 0),
        ("8H 6H 5H 2C", ["3H 4H 5H 6H 7H"], True, 0),
        ("X 9S 2C", ["JS QS KS"], True, 0),
        ("4H KC KD 2C", ["X=4H 5H 6H"], True, 0),
        # A freed joker cannot make up the 40, but can be used once they are down.
        ("4H QC QD QS KC KD 2C", ["X=4H 5H 6H"], False, 46),
        ("4H QC QD QS QH KC KD 2C", ["X=4H 5H 6H"], False, 0),
        # Swapping would leave a joker with no place, so the held-back king stays.
        ("KS 2C", ["KC KD KH X=KS"], True, 10),
        ("KS 2C 3D", ["KC KD KH X=KS"], True, 12),
        ("X 8H 8H", ["X=5H 6H 7H", "2C 2D 2H 2S"], True, 16),
    ],
)
def test_hands_that_other_solvers_get_wrong(hand, table, opened, left):
    draft = Draft.begin(position(hand, table, opened=opened))
    assert left_by_the_solver(draft) == left
    assert len(draft.hand) > 8 or fewest_by_trying_everything(draft) == left


def test_it_agrees_with_an_exhaustive_search_on_real_positions():
    positions = [seen for seen in from_real_play(14) if len(seen.hand) <= 9 or not seen.opened]
    assert len(positions) > 150
    for draft in map(Draft.begin, positions[:200]):
        assert left_by_the_solver(draft) == fewest_by_trying_everything(draft), draft.start


@pytest.mark.parametrize(
    "rules", [(), ["long_runs"], ["free_take", "no_first_round_close"], ["joker_at_once"]]
)
def test_it_agrees_with_an_exhaustive_search_on_dense_positions(rules):
    for seed in range(120):
        seen = dense(seed, cards=3 + seed % 5, rules=frozenset(map(HouseRule, rules)))
        drafts = [Draft.begin(seen)]
        if seen.hand[0].rank:
            drafts += list(
                starts(replace(seen, hand=seen.hand[1:], pile=seen.hand[:1], drawn=False))
            )[1:]
        for draft in drafts:
            assert left_by_the_solver(draft) == fewest_by_trying_everything(draft), (seed, draft)


def test_a_narrowed_search_still_gives_a_legal_turn():
    for seed in range(40):
        draft = Draft.begin(dense(seed, cards=14, melds=5))
        assert best_turn(draft, breadth=20).has_discarded


def test_a_narrowed_search_that_calls_itself_exact_has_every_ending():
    def hands_left(search, draft):
        return {(ending.left, *sorted(ending.accepted)) for ending in search.endings(draft)}

    verdicts = []
    for seed in range(150):
        draft, narrow = Draft.begin(dense(seed, cards=5 + seed % 5)), Search(60)
        found = hands_left(narrow, draft)
        verdicts.append(narrow.is_exact)
        assert not narrow.is_exact or found == hands_left(Search(None), draft), seed
    assert 20 < sum(verdicts) < 130
