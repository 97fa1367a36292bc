"""What an organiser sees of an event on the night: of a table, only what spectators see."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.liveness import uptime
from games.services import presence
from games.storage import store
from games.table.state import Player, TableState
from games.table.state import Status as TableStatus
from portal.accounts.models import User, Visitor
from portal.clubhouse.organising import directing
from portal.clubs import access
from portal.realtime.live.reading import Reading
from tournaments.entries import partners
from tournaments.models import Dismissal, Tournament
from tournaments.pages.page import Page

_SLOW_SECONDS = 30
_MISSING_SHOWN = 100


class Seated(NamedTuple):
    user: User
    points: int
    deals_won: int
    is_to_move: bool
    # Why the table is waiting for them, if it is. A code, since one reading serves both languages.
    delay: str
    seconds: int

    @property
    def delay_in_words(self) -> str:
        return {
            "missing": gettext("has not come to the table"),
            "away": gettext("is away, and the clock plays for them"),
            "cut_off": gettext("does not have the table open"),
            "slow": gettext("has been thinking for %(seconds)d s") % {"seconds": self.seconds},
        }.get(self.delay, "")


class InPlay(NamedTuple):
    position: int
    code: str
    # Zero until the match starts.
    deal: int
    is_out_of_time: bool
    seated: list[Seated]


class Desk(Reading):
    def __init__(self, event: Tournament) -> None:
        super().__init__()
        assert event.club
        self.event, self.club, self.page = event, event.club, Page(event)
        self.names = access.listed_names(event.club.pk)
        entries = sorted(self.page.entries, key=lambda entry: entry.user.folded_name)
        self.checked_in = [entry.user for entry in entries if entry.has_checked_in]
        self.awaited = [entry.user for entry in entries if not entry.has_checked_in]
        self.left_out = self._left_out() if event.pairs else []
        self.not_entered, self.not_entered_count = self._not_entered()
        self.in_play = self._in_play() if event.status == Tournament.Status.RUNNING else []

    @property
    def rounds(self) -> list[dict[str, Any]]:
        """The latest first."""
        return [self.page.round(number) for number in reversed(self.page.round_numbers)]

    @property
    def why_results_are_final(self) -> str | None:
        return directing.why_results_are_final(self.event)

    @property
    def held_up(self) -> list[InPlay]:
        return [table for table in self.in_play if any(seat.delay for seat in table.seated)]

    def parts_for(self, visitor: Visitor) -> dict[str, SafeString]:
        """Makes no query."""
        has_a_stake = self.event.has_chips_at_stake and bool(self.page.entry_of(visitor))
        part = self.page.part_of(visitor)
        own = {
            "may_rule": not (has_a_stake or self.why_results_are_final),
            "has_a_stake": has_a_stake,
            "my_code": part["is_due_at_table"] and part["my_table"]["code"],
            "is_entered": bool(part["entry"]),
            "is_checked_in": bool(part["entry"] and part["entry"].has_checked_in),
        }
        context = {"desk": self, "event": self.event, "club": self.club, "names": self.names, **own}
        return {
            name: self.render_once(f"clubs/_desk_{name}.html", context, tuple(own.values()))
            for name in ("controls", "people", "tables", "results")
        }

    def _left_out(self) -> list[User]:
        """For want of a partner: who was, or who would be if it started now."""
        if self.event.status != Tournament.Status.OPEN:
            reasons = (Dismissal.Reason.NO_PARTNER, Dismissal.Reason.ODD_ONE_OUT)
            refunded = self.event.dismissals.filter(reason__in=reasons).select_related("user")
            return [dismissal.user for dismissal in refunded]
        present = [
            e for e in self.page.entries if e.has_checked_in or not self.event.is_checking_in
        ]
        return [entry.user for entry in partners.left_without_one(present)]

    def _not_entered(self) -> tuple[list[User], int]:
        if self.event.status != Tournament.Status.OPEN:
            return [], 0
        members = User.objects.filter(memberships__club=self.club)
        others = members.exclude(entry__tournament=self.event).order_by("folded_name")
        return list(others[:_MISSING_SHOWN]), others.count()

    def _in_play(self) -> list[InPlay]:
        tables = [table for table in self.rounds[0]["tables"] if not table["is_over"]]
        codes = [table["code"] for table in tables]
        states, here, now = store.load_all(codes), presence.user_ids_at(codes), uptime.now()
        found = []
        for table in tables:
            state = states[table["code"]]
            users = {entry.user_id: entry.user for seat in table["seats"] for entry in seat["team"]}
            seated = [
                _seated(state, seat, users[player.person.id], here[table["code"]], now)
                for seat, player in enumerate(state.players)
            ]
            if self.event.pairs:
                seated = [*seated[0::2], *seated[1::2]]
            deal = state.match.deal.number if state.match else 0
            is_out_of_time = (state.setup.last_deal_at or now) < now
            found.append(InPlay(table["position"], table["code"], deal, is_out_of_time, seated))
        return found


def _seated(
    state: TableState, seat: int, user: User, here: Collection[int | None], now: float
) -> Seated:
    match, is_to_move = state.match, state.turn == seat
    # In steps of ten, so that the page is not drawn anew at every reading.
    seconds = 10 * int((now - state.turn_began) // 10) if is_to_move else 0
    is_out = bool(state.players[seat].left_by or (match and match.places[seat]))
    is_there = user.pk in here
    return Seated(
        user,
        points=match.points[seat] if match else 0,
        deals_won=match.deals_won[seat] if match else 0,
        is_to_move=is_to_move,
        delay="" if is_out else _delay(state, state.players[seat], is_there, seconds),
        seconds=seconds,
    )


def _delay(state: TableState, player: Player, is_there: bool, seconds: int) -> str:
    if state.status is TableStatus.WAITING:
        return "" if player.is_ready else "missing"
    if player.is_away:
        return "away" if player.came else "missing"
    if not is_there:
        return "cut_off"
    return "slow" if seconds >= _SLOW_SECONDS else ""
