from collections import Counter
from itertools import permutations

from games.scala40.cards import PACK
from games.scala40.shuffle import Chance, below, digest


def chi_square(counts, cells):
    expected = sum(counts.values()) / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_every_order_of_four_cards_is_equally_likely():
    orders = Counter(Chance.of(f"seed {n}").shuffled(range(4), "deal 1") for n in range(24_000))
    # With 23 degrees of freedom, a fair shuffle passes 49.7 once in a thousand.
    assert chi_square(orders, list(permutations(range(4)))) < 49.7


def test_every_card_is_equally_likely_in_every_position_of_the_pack():
    size, chance = len(PACK), Chance.of("uniformity")
    seen = Counter(
        pair for n in range(3_000) for pair in enumerate(chance.shuffled(range(size), f"deal {n}"))
    )
    cells = [(position, card) for position in range(size) for card in range(size)]
    # The mean is 108 × 107 and the deviation 153; this allows three either way.
    assert abs(chi_square(seen, cells) - size * (size - 1)) < 460


def test_words_that_would_favour_low_numbers_are_passed_over():
    assert below(3, iter([2**32 - 1, 2**32 - 2])) == (2**32 - 2) % 3


def test_the_seed_each_cut_their_order_and_the_label_all_change_the_shuffle():
    a, b = digest("a"), digest("b")
    recipes = [("s", [a, b], "x"), ("t", [a, b], "x"), ("s", [a, a], "x"), ("s", [b, a], "x")]
    recipes.append(("s", [a, b], "y"))
    packs = {Chance.of(seed, cuts).shuffled(PACK, label) for seed, cuts, label in recipes}
    assert len(packs) == len(recipes)
