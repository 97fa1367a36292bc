from django.utils.translation import gettext

from games.consumers.exercise import ExerciseConsumer, Verdict
from games.scala40.puzzles.puzzle import deal_of
from games.table.exercise import table_at
from games.table.state import Person, TableState
from portal.accounts.names import BOT_NAMES
from portal.realtime import lanes

from . import verdicts
from .models import Puzzle
from .solvers import Solver


class PuzzleConsumer(ExerciseConsumer):
    async def table(self) -> TableState | None:
        puzzle = await lanes.SOCKETS.run(Puzzle.objects.published_as, self.route["key"])
        if puzzle is None:
            return None
        self._puzzle, self._solver = puzzle, Solver.of(self.user.pk, self.scope["cookies"])
        # For the link to share. `SameOriginOnly` has checked it.
        self._origin = dict(self.scope["headers"]).get(b"origin", b"").decode("latin-1")
        deal = deal_of(puzzle.layout)
        bots = (Person(seat, BOT_NAMES[seat - 1], is_bot=True) for seat in deal.hands if seat)
        return table_at(deal, [Person(0, gettext("You")), *bots])

    async def verdict_on(self, move: str) -> Verdict:
        return await lanes.SOCKETS.run(
            verdicts.on_move, self._solver, self._puzzle, move, self._origin
        )

    async def earlier_verdict(self) -> Verdict | None:
        return await lanes.SOCKETS.run(verdicts.so_far, self._solver, self._puzzle, self._origin)
