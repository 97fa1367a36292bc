import re
import subprocess
import sys

import pytest

from games.scala40 import arena
from games.scala40.match import Mode, Terms

ONE_DEAL = Terms(2, Mode.DEALS, 1)


def run(options):
    program = [sys.executable, "-m", "games.scala40", "arena", *options.split()]
    return subprocess.run(program, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("levels", "deals"),
    [(("expert", "medium"), 200), (("medium", "easy"), 200), (("master", "medium"), 60)],
)
def test_the_arena_gives_a_rate_with_its_interval_and_the_stronger_bot_leads(levels, deals):
    report = arena.report(levels, arena.one_deal, ONE_DEAL, games=deals, seed="test")
    rate, low, high = map(float, re.findall(r"([\d.]+)%(?! interval)", report))
    assert low < rate < high
    assert rate > 50


@pytest.mark.parametrize("game", [arena.one_deal, arena.whole_match])
@pytest.mark.parametrize("seats", [2, 4])
def test_a_bot_against_itself_wins_from_one_seat_of_each_shuffle(game, seats):
    first, second = arena.from_every_seat(game, ("medium",) * 2, Terms(seats, Mode.DEALS, 2), "any")
    assert (first.won, second.won) == (1, seats - 1)


def test_it_plays_whole_matches_at_larger_tables():
    done = run("medium easy --seats 3 --matches 6 --mode deals --target 2 --rule free_take")
    assert "of 6 matches against 2 × easy" in done.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seats 3", "a multiple of 3"),
        ("--deals 2", "from 4 up"),
        ("--target 151", "need --matches"),
    ],
)
def test_it_names_what_it_cannot_do(options, cause):
    done = run(options)
    assert done.returncode == 2
    assert cause in done.stderr
