"""A socket for one decision from a given position. It stores nothing, and its state never moves."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from games.table.state import TableState
from games.table.view import view
from games.wording.refusals import worded

from .base import FrameConsumer, Handler
from .frames import Frame
from .preview import preview


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    title: str
    text: str
    # A move through which the board offers to guide the player.
    better: str | None = None
    # From a template: what follows the text.
    html: str = ""


class ExerciseConsumer(FrameConsumer):
    state: TableState

    async def table(self) -> TableState | None:
        """From `table_at`. The visitor gets the seat that is to move; None turns them away."""
        raise NotImplementedError

    async def verdict_on(self, move: str) -> Verdict:
        """The move is legal, and may be `draw`. A line that breaks brings the same one again."""
        raise NotImplementedError

    async def earlier_verdict(self) -> Verdict | None:
        """For a subclass that stores them: what a page is told as soon as it connects."""
        return None

    def handlers(self) -> Mapping[str, Handler]:
        return {"move": self._move, "preview": self._preview, "ping": self._ping}

    async def connect(self) -> None:
        if (state := await self.table()) is None:
            await self.close()
            return
        assert state.turn is not None
        self.state, self._person_id = state, state.players[state.turn].person.id
        verdict = await self.earlier_verdict()
        await self.accept()
        await self.send_frame(view(state, person_id=self._person_id, now=0) | {"hints": False})
        if verdict:
            await self._tell(verdict, answering=None)

    async def _move(self, frame: Frame) -> None:
        assert self.state.match
        with worded():
            played = self.state.match.deal.play(frame.text("move")).history[-1]
        await self._tell(await self.verdict_on(played.move), answering=frame.id)

    async def _preview(self, frame: Frame) -> None:
        move, select = frame.text("move"), frame.text("select", "")
        draft = preview(self.state, person_id=self._person_id, move=move, select=select)
        await self.send_frame({"type": "preview", "id": frame.id, **draft})

    async def _ping(self, frame: Frame) -> None:
        await self.send_frame({"type": "pong", "seq": self.state.seq})

    async def _tell(self, verdict: Verdict, *, answering: str | int | None) -> None:
        frame = {"type": "verdict", "id": answering, "seq": self.state.seq}
        await self.send_frame(frame | asdict(verdict))
