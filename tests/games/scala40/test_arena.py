import re

import pytest

from games.scala40 import arena


@pytest.mark.parametrize("levels", [("expert", "medium"), ("medium", "easy")])
def test_the_arena_gives_a_rate_with_its_interval_and_the_stronger_bot_leads(levels):
    report = arena.report(levels, deals=200, seed="test")
    rate, low, high = map(float, re.findall(r"([\d.]+)%(?! interval)", report))
    assert low < rate < high
    assert rate > 50


def test_a_bot_against_itself_wins_one_deal_of_each_pair():
    assert arena.play_pair(("medium", "medium"), "any").won == (1, 1)
