from tests.support.chaos import survive


def test_a_short_tournament_loses_nothing_while_every_part_fails_in_turn(tmp_path, postgres):
    assert survive(tmp_path, postgres, seed=0, players=8, in_pairs=4, rounds=2)["acks"] > 50
