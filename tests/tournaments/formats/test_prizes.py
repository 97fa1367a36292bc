import pytest

from tournaments.formats.prizes import payouts


@pytest.mark.parametrize(
    ("pool", "places", "paid"),
    [
        (1000, [1, 2, 3, 4], [500, 300, 200, 0]),
        (101, [1, 2, 3], [51, 30, 20]),
        (1000, [1, 2, 3, 3], [500, 300, 100, 100]),
        (1000, [1, 1, 1, 4], [334, 333, 333, 0]),
        (1000, [1, 3], [625, 375]),
    ],
)
def test_the_pool_is_paid_to_the_last_chip_and_ties_share(pool, places, paid):
    assert payouts(pool, (50, 30, 20), dict(enumerate(places))) == dict(enumerate(paid))
