"""What a solver is told. The solution is in it only for someone who has given up."""

from dataclasses import replace

from django.template.loader import render_to_string
from django.utils.translation import gettext, ngettext

from games.consumers.exercise import Verdict
from games.scala40.cards import hand_points
from games.scala40.puzzles.goals import Goal
from games.scala40.puzzles.puzzle import deal_of
from games.scala40.turn import Draft, judge
from games.wording.moves import advise

from . import results
from .models import Puzzle, Result
from .solvers import Solver


def on_move(solver: Solver, puzzle: Puzzle, move: str, origin: str) -> Verdict:
    turn = judge(deal_of(puzzle.layout).position(0), move)
    is_right = Goal(puzzle.goal).is_reached_by(turn, puzzle.fewest)
    result = results.record(solver, puzzle, move, is_right=is_right)
    if not is_right:
        better = puzzle.solution if result.is_given_up else None
        text = advise(better) if better else _shortfall(puzzle, turn)
        return Verdict(False, gettext("Not yet"), text, better)
    verdict = _finished(solver, puzzle, result, origin)
    if result.is_solved:
        return verdict
    text = gettext("You had seen the solution, so it does not count as solved.")
    return replace(verdict, is_right=True, title=gettext("That is it"), text=text, better=None)


def so_far(solver: Solver, puzzle: Puzzle, origin: str) -> Verdict | None:
    result = solver.results.filter(puzzle=puzzle, finished_at__isnull=False).first()
    return _finished(solver, puzzle, result, origin) if result else None


def _finished(solver: Solver, puzzle: Puzzle, result: Result, origin: str) -> Verdict:
    streak = results.streak(solver) if puzzle.day and result.is_solved else 0
    context = {
        "puzzle": puzzle,
        "streak": streak,
        "link": origin + puzzle.get_absolute_url(),
        "text": _boast(puzzle, result, streak) if result.is_solved else "",
    }
    html = render_to_string("puzzles/_finished.html", context)
    if result.is_solved:
        return Verdict(True, gettext("Solved!"), _achievement(puzzle, result), html=html)
    return Verdict(False, gettext("A solution"), advise(puzzle.solution), puzzle.solution, html)


def _shortfall(puzzle: Puzzle, turn: Draft) -> str:
    if puzzle.goal == Goal.OPEN:
        return gettext("You have not opened. The 40 points are there: try other melds.")
    if puzzle.goal == Goal.CLOSE:
        return ngettext(
            "You are left with %(count)d card. There is a way to close.",
            "You are left with %(count)d cards. There is a way to close.",
            len(turn.hand),
        ) % {"count": len(turn.hand)}
    points = hand_points(turn.hand)
    return gettext("You are left with %(points)d points. It can be fewer.") % {"points": points}


def _achievement(puzzle: Puzzle, result: Result) -> str:
    if puzzle.goal != Goal.FEWEST:
        return _tries(result)
    text = gettext("No turn leaves fewer than your %(points)d points.") % {"points": puzzle.fewest}
    return f"{_tries(result)} {text}"


def _tries(result: Result) -> str:
    if not result.misses:
        return gettext("Right first time.")
    if len(result.misses) >= results.MOST_MISSES:
        return gettext("Right after many tries.")
    return gettext("Right in %(tries)d tries.") % {"tries": len(result.misses) + 1}


def _boast(puzzle: Puzzle, result: Result, streak: int) -> str:
    """It names no card and no points."""
    lines = [f"Scala 40 · {puzzle}", f"{puzzle.get_goal_display()}: ✅ {_tries(result)}"]
    if streak > 1 and puzzle.is_todays:
        lines.append(gettext("%(days)d days in a row.") % {"days": streak})
    return "\n".join([*lines, gettext("Can you do it?")])
