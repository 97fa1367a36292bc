"""Puzzles from the reserve, which take no search, and turns that solve or miss them."""

from dataclasses import asdict
from datetime import timedelta
from functools import cache

from games.scala40.notation import write_move
from games.scala40.puzzles import reserve
from games.scala40.puzzles.hasty import obvious_turns
from games.scala40.puzzles.puzzle import deal_of
from portal.puzzles.models import Puzzle, today

_drawn = cache(reserve.draw_on)


def stored(level=4, *, days_ago=0, number=None):
    day = None if number else today() - timedelta(days=days_ago)
    fields = asdict(_drawn(level, "tests")) | {"level": level}
    return Puzzle.objects.update_or_create(day=day, number=number, defaults=fields)[0]


def obvious_move(puzzle):
    return write_move(next(obvious_turns(deal_of(puzzle.layout).position(0))).steps)


def stage_puzzle(**options):
    puzzle = stored(**options)
    return {"key": puzzle.key, "right": puzzle.solution, "wrong": obvious_move(puzzle)}
