"""A finished match, move by move with every hand open, and what the solver finds in it."""

from functools import lru_cache
from typing import Any

from django.utils.translation import gettext, gettext_noop

from games.scala40.cards import JOKER, Cards
from games.scala40.notation import DRAW, write_cards, write_table
from games.scala40.record import deal_at
from games.scala40.review import Finding, Miss, review
from games.storage import store
from games.table.record import Moment, first_deal, moments
from games.table.state import Kind, TableState
from games.wording.cards import symbol
from games.wording.moves import advise, describe

_MISSES = {
    Miss.CLOSE: gettext_noop("Missed a close"),
    Miss.OPENING: gettext_noop("Could have opened"),
    Miss.TAKE_TO_CLOSE: gettext_noop("Could have taken the discard to close"),
    Miss.TAKE_TO_OPEN: gettext_noop("Could have taken the discard to open"),
}
_HAPPENINGS: dict[str, str] = {
    Kind.RESIGN: gettext_noop("resigns"),
    Kind.FORFEIT: gettext_noop("forfeits"),
    Kind.LAST_DEAL: gettext_noop("Time: last deal"),
    Kind.RULING: gettext_noop("Staff have decided the result"),
}


class Replay:
    """Step 0 is the first deal as dealt, and step N the table after the log's Nth entry."""

    def __init__(self, state: TableState, played: list[Moment]) -> None:
        self._state, self._played, self.length = state, played, len(played)
        self._findings: dict[int, Finding | None] = {}

    @staticmethod
    @lru_cache(maxsize=16)
    def of(table_id: int, state: TableState) -> "Replay":
        return Replay(state, moments(state, store.events(table_id)))

    def page(self, step: int) -> dict[str, Any]:
        moment = self._played[step - 1] if step else None
        deal = deal_at(moment.before, moment.after) if moment else first_deal(self._state).deal
        numbers = [played.before.deal.number for played in self._played]
        # One deal is reviewed at a time, so a long match costs no more than a short one.
        lines = [self._line(n) for n, of in enumerate(numbers, start=1) if of == deal.number]
        return {
            "step": step,
            "previous": max(0, step - 1),
            "next": min(self.length, step + 1),
            "length": self.length,
            "deal": deal.number,
            "deals": [(number, numbers.index(number) + 1) for number in dict.fromkeys(numbers)],
            "melds": write_table(deal.table),
            "discard": write_cards(deal.pile[-1:]),
            "stock": len(deal.stock),
            "seats": [
                {
                    "person": player.person,
                    "hand": write_cards(_sorted(deal.hands[seat])),
                    "has_opened": seat in deal.opened,
                    "has_closed": seat == deal.closer,
                    "has_moved": moment and moment.entry.seat == seat,
                    "pays": deal.penalty(seat) if deal.is_over else None,
                }
                for seat, player in enumerate(self._state.players)
                if seat in deal.hands
            ],
            "current": self._line(step) if step else None,
            "lines": lines,
            "misses": sum(bool(line["miss"]) for line in lines),
        }

    def _line(self, step: int) -> dict[str, Any]:
        entry, _, after = self._played[step - 1]
        text = (
            gettext(_HAPPENINGS[entry.kind]) if entry.kind in _HAPPENINGS else describe(entry.move)
        )
        finding = self._finding(step)
        return {
            "step": step,
            "name": "" if entry.seat is None else self._state.players[entry.seat].person.name,
            "text": text,
            "drawn": symbol(str(after.deal.drawn)) if entry.move == DRAW else "",
            "is_timeout": entry.kind == Kind.TIMEOUT,
            "miss": finding and gettext(_MISSES[finding.miss]),
            "better": finding and advise(finding.better),
        }

    def _finding(self, step: int) -> Finding | None:
        entry, before, _ = self._played[step - 1]
        if step not in self._findings and entry.kind == Kind.MOVE and not before.choosing:
            self._findings[step] = review(before.deal.position(before.turn), entry.move)
        return self._findings.get(step)


def _sorted(hand: Cards) -> list[Any]:
    return sorted(hand, key=lambda card: (card == JOKER, "HCDS".find(card.suit), card.rank))
