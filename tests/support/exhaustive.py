"""A search that shares nothing with the solver."""

from itertools import combinations

from games.scala40 import choices
from games.scala40.cards import card_points, hand_points


def fewest_by_trying_everything(draft, seen=None):
    """Every legal step in every order, through the rules themselves. None if no turn ends."""
    seen = {} if seen is None else seen
    key = (
        *sorted(draft.hand),
        *sorted(map(str, draft.table)),
        draft.opened or draft.laid_points,
        draft.owed,
    )
    if key not in seen:
        hand = sorted(draft.hand)
        groups = {group for size in range(3, len(hand) + 1) for group in combinations(hand, size)}
        steps = [step for card in set(hand) for step in choices.places(draft, card)]
        steps += [
            lay for group in groups if could_meld(group) for lay in choices.lays(draft, group)
        ]
        results = [hand_points(hand) - card_points(card) for card in choices.discards(draft)]
        results += [fewest_by_trying_everything(draft.then(step), seen) for step in steps]
        seen[key] = min((points for points in results if points is not None), default=None)
    return seen[key]


def could_meld(cards):
    naturals = [card for card in cards if card.rank]
    return len({card.rank for card in naturals}) == 1 or len({card.suit for card in naturals}) == 1
