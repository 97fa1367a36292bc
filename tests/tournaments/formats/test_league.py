from random import Random

from tournaments.formats.league import Scale, table

SCALE = Scale([10, 6, 3], for_the_rest=1, counting=2)


def order(*evenings):
    return [(line.place, line.player, line.total) for line in table(evenings, SCALE)]


def test_on_equal_totals_the_better_places_rank_higher():
    scale = Scale([4, 3, 2], for_the_rest=0, counting=2)
    lines = table([{1: 2, 2: 1}, {1: 2, 2: 3}], scale)
    assert [(line.player, line.total) for line in lines] == [(2, 6), (1, 6)]


def test_on_equal_places_the_latest_evening_decides():
    assert order({1: 1, 2: 2}, {1: 2, 2: 1}) == [(1, 2, 16), (2, 1, 16)]


def test_those_who_tie_every_time_share_a_place_and_its_points():
    assert order({1: 1, 2: 1, 3: 3, 4: 4}) == [(1, 1, 10), (1, 2, 10), (3, 3, 3), (4, 4, 1)]


def test_in_any_league_the_best_results_count_and_the_table_is_in_order():
    random = Random(40)
    for _ in range(200):
        fields = (
            random.sample(range(8), random.randint(2, 8)) for _ in range(random.randint(1, 6))
        )
        evenings = [{player: place for place, player in enumerate(each, 1)} for each in fields]
        lines = table(evenings, SCALE)
        for line in lines:
            won = [[10, 6, 3, 1][min(e[line.player], 4) - 1] for e in evenings if line.player in e]
            assert line.total == sum(sorted(won)[-2:])
            assert sum(r.is_dropped for r in line.results if r) == max(0, len(won) - 2)
        assert [line.total for line in lines] == sorted((ln.total for ln in lines), reverse=True)
