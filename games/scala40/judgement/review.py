"""Whether a move clearly mattered, and what would have been better."""

from ..cards import JOKER
from ..findings import Finding, Mark, Why
from ..notation import is_draw
from ..position import Position
from ..turn import judge
from .judge import FULL, Judge
from .network import Matrix
from .options import Effort, Option
from .reasons import reason
from .stakes import stakes

# In deals. Below it the judge's own error is too near the difference that it sees.
CLEARLY = 0.06
_HARDLY = CLEARLY / 3


def review(position: Position, move: str) -> Finding | None:
    """None for a sound move. Raises `IllegalMove`."""
    turn = None if is_draw(move) and not position.drawn else judge(position, move)
    if turn and not turn.hand:
        return None
    coach = Judge(position)
    played = coach.options.of(turn) if turn else coach.options.drawing()
    options = coach.options.worth_weighing(FULL)
    if isinstance(options, str):
        return _missed_close(coach, played, options)
    weighing = coach.weigh([*options, played])
    *values, own = map(float, weighing.values)
    best, clearly = max(values), CLEARLY * _riding_on_it(position, weighing.forecasts[-1])
    if best - own < clearly:
        return None
    # Of the moves that are as good as makes no odds, the one that is easiest to learn from.
    enough = max(best - _HARDLY, min(best, own + clearly))
    good = [pair for pair in zip(options, values, strict=True) if pair[1] >= enough]
    better, _ = max(good, key=lambda pair: (_only_the_discard_differs(played, pair[0]), pair[1]))
    mark = _mark(position, played, better)
    return Finding(mark, better.move, best - own, *reason(coach, mark, played, better))


def plainest_good_move(position: Position, effort: Effort) -> str:
    """For a learner: it holds cards back only where that makes a difference."""
    coach = Judge(position)
    options = coach.options.worth_weighing(effort)
    if isinstance(options, str):
        return options
    values = coach.weigh(options).values
    good = [n for n, value in enumerate(values) if value >= values.max() - _HARDLY]
    return options[min(good, key=lambda n: (len(options[n].hand), -values[n]))].move


def _riding_on_it(position: Position, forecast: Matrix) -> float:
    """In deals, and at least one. Where 100 points may be paid, the judge's error grows too."""
    prices = stakes(position)
    usual = (forecast * prices).sum(axis=1, keepdims=True)
    return max(1, 2 * float((forecast * (prices - usual) ** 2).sum(axis=1).max()) ** 0.5)


def _missed_close(coach: Judge, played: Option, closing: str) -> Finding:
    weighing = coach.weigh([played])
    own, theirs = stakes(coach.surroundings.position)
    if_they_pay = weighing.forecasts[0, 1, 1:]
    worth = own[0] + (if_they_pay * theirs[1:]).sum() / if_they_pay.sum()
    mark = Mark.TAKE_TO_CLOSE if closing.startswith("take") else Mark.CLOSE
    return Finding(mark, closing, max(CLEARLY, float(worth - weighing.values[0])), Why.CLOSES, {})


def _only_the_discard_differs(played: Option, other: Option) -> bool:
    if played.ending is None or other.ending is None:
        return False
    return sorted(played.ending.left) == sorted(other.ending.left)


def _mark(position: Position, played: Option, better: Option) -> Mark:
    if better.ending is None:
        return Mark.DRAW
    if played.ending is None:
        return Mark.TAKE_TO_OPEN if better.opened and not played.opened else Mark.TAKE
    if better.opened != played.opened:
        return Mark.OPENING if better.opened else Mark.HOLD
    if _only_the_discard_differs(played, better) and played.discard != better.discard:
        return Mark.DISCARD
    if played.felt.frees_a_joker & ~better.felt.frees_a_joker and _could_swap(position, played):
        return Mark.SWAP
    if len(better.hand) < len(played.hand):
        is_attach = "meld" not in better.move or better.felt.melds == played.felt.melds
        return Mark.ATTACH if is_attach else Mark.LAY
    if better.hand.count(JOKER) > played.hand.count(JOKER):
        return Mark.KEEP_JOKER
    return Mark.HOLD if len(better.hand) > len(played.hand) else Mark.ARRANGE


def _could_swap(position: Position, played: Option) -> bool:
    return any(meld.declared in played.hand for meld in position.table)
