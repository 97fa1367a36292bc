"""What the tournament page shows. One reading of the database serves every viewer."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from portal.accounts.models import Visitor
from portal.realtime.live.reading import Reading
from tournaments.entries.prospects import is_prize_in_reach
from tournaments.entries.registration import takes_late_entries
from tournaments.formats import points
from tournaments.formats.event import FIRST_SCORING, Meeting, Outcome, Standing
from tournaments.lifecycle.settlement import SMALLEST_SEASON_FIELD, counts_for_the_season, took_part
from tournaments.models import Entry, Tournament
from tournaments.progress import progress_of

from .bracket import rounds_to_come
from .groups import Groups, group_title
from .partners import Partners
from .round_names import round_name
from .tables import Tables

# The live page stays small; the round pages and the CSV hold everything.
_LIVE_TABLES = 32
_LIVE_ROUNDS = 4


class Page(Reading):
    smallest_season_field = SMALLEST_SEASON_FIELD

    def __init__(self, tournament: Tournament) -> None:
        super().__init__()
        self.tournament = tournament
        self.progress = progress_of(tournament)
        self.announcements = list(tournament.announcements.all()[:3])
        self.reopened = tournament.reopened().first()
        self.private_club = tournament.club if tournament.is_members_only else None
        self._dismissals = {row.user_id: row for row in tournament.dismissals.order_by("pk")}
        self._entry_of = {entry.user_id: entry for entry in self.progress.entries.values()}
        self._rounds = self.progress.event.rounds
        is_pairing_up = tournament.pairs and tournament.status == Tournament.Status.OPEN
        self.partners = Partners(self.progress) if is_pairing_up else None
        stage = self.progress.group_stage
        self.groups = Groups(self.progress, stage) if stage else None
        self._tables = Tables(self.progress, self.groups)

    @property
    def has_first_scoring(self) -> bool:
        return self.tournament.scoring == FIRST_SCORING

    @property
    def parts_ties_by_own_matches(self) -> bool:
        is_round_robin = self.tournament.format == Tournament.Format.ROUND_ROBIN
        return is_round_robin and not self.has_first_scoring

    @property
    def has_a_round_to_come(self) -> bool:
        """Between rounds. Otherwise it is the payout that comes next."""
        return len(self.progress.still_in) > 1

    @property
    def field(self) -> int:
        return len(self._entry_of)

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self._entry_of.values())

    @cached_property
    def teams(self) -> list[list[Entry]]:
        """In the order in which they entered."""
        return [self.progress.team(entry.pk) for entry in self.entries if entry.entrant == entry.pk]

    @property
    def round_numbers(self) -> range:
        return range(1, len(self._rounds) + 1)

    @property
    def is_full(self) -> bool:
        kept = self.partners.places_kept if self.partners else 0
        return self.field + kept >= self.tournament.max_players

    @property
    def counts_for_the_season(self) -> bool:
        field = self.field if self._rounds else self.tournament.max_players
        return counts_for_the_season(self.tournament, field)

    @cached_property
    def standings(self) -> list[dict[str, Any]]:
        ranked = self.progress.standings if self._rounds else []
        return [self._row(standing) | {"line": n} for n, standing in enumerate(ranked, start=1)]

    @cached_property
    def has_a_result(self) -> bool:
        """Until then, the order says only who has reached their table."""
        played = (m for m in self.progress.event.meetings if m.has_result and not m.is_bye)
        return any(played) or self.tournament.ended_at is not None

    def entry_of(self, visitor: Visitor) -> Entry | None:
        return self._entry_of.get(visitor.pk or 0)

    def row_of(self, visitor: Visitor) -> dict[str, Any] | None:
        entry = self.entry_of(visitor)
        return self._row_of.get(entry.entrant) if entry else None

    @property
    def podium(self) -> list[dict[str, Any]]:
        is_finished = self.tournament.status == Tournament.Status.FINISHED
        rows = self.standings[:4] if is_finished else []
        return [
            row
            for row in rows
            if row["standing"].place <= 3 and took_part(self.progress.event, row["standing"])
        ]

    @property
    def winners(self) -> list[str]:
        first = (team for team in self.teams if team[0].place == 1)
        return [f" {gettext('and')} ".join(map(str, team)) for team in first]

    @property
    def prize_field(self) -> int:
        if self.tournament.starts_at is None and not self._rounds:
            return self.tournament.max_players
        return self.field if self._rounds else max(self.field, self.tournament.min_players)

    @property
    def prizes(self) -> list[int]:
        return self.tournament.prize_table(self.prize_field)

    def latest_rounds(self) -> Iterator[dict[str, Any]]:
        room = _LIVE_TABLES
        for number in reversed(self.round_numbers[-_LIVE_ROUNDS:]):
            if room > 0:
                yield self.round(number, most=room)
            room -= len(self._rounds[number - 1])

    @cached_property
    def bracket(self) -> list[dict[str, Any]]:
        """A knockout's last rounds, played and to come, once play has reached them."""
        to_come = rounds_to_come(self.progress, most=_LIVE_ROUNDS)
        if to_come is None:
            return []
        seated = self.round_numbers[self.progress.rounds_before_the_bracket :]
        played = seated[len(to_come) - _LIVE_ROUNDS :]
        return [*(self.round(number, most=_LIVE_TABLES) for number in played), *to_come]

    def latest_round(self) -> dict[str, Any]:
        return self.round(len(self._rounds), most=_LIVE_TABLES)

    def round(self, number: int, most: int | None = None) -> dict[str, Any]:
        meetings = self._rounds[number - 1]
        return {
            "number": number,
            "name": round_name(self.tournament, number, field=self.field, tables=len(meetings)),
            "tables": [self._tables.shown(number, meeting) for meeting in meetings[:most]],
        }

    def part_of(self, visitor: Visitor) -> dict[str, Any]:
        """Makes no query."""
        return self.part_with(self.entry_of(visitor), visitor)

    def part_with(self, entry: Entry | None, visitor: Visitor) -> dict[str, Any]:
        meeting = self._meeting_of.get(entry.entrant) if entry else None
        row = self._row_of.get(entry.entrant) if entry else None
        at_my_table = meeting.still_playing if meeting else []
        return {
            "page": self,
            "tournament": self.tournament,
            "user": visitor,
            "entry": entry,
            "partner": entry and self.progress.entries.get(entry.partner_id or 0),
            "invited": entry and self.partners and self.partners.invited_by(entry),
            "invitations": self.partners.invitations_to(visitor) if self.partners else [],
            "dismissal": None if entry else self._dismissals.get(visitor.pk or 0),
            "row": row,
            "is_due_at_table": bool(entry and not entry.left_by and entry.entrant in at_my_table),
            "knocked_out": self._knocked_out(entry) if entry and row and not row["is_in"] else None,
            "my_group": self.groups.part_of(entry.entrant) if entry and self.groups else None,
            "my_table": meeting and self._tables.shown(len(self._rounds), meeting),
            "takes_late_entries": takes_late_entries(self.tournament, len(self._rounds)),
            "codes_in_play": self._codes_in_play,
        }

    def _knocked_out(self, entry: Entry) -> dict[str, Any] | None:
        """Where and how, for someone whom a knockout has gone on without."""
        number = self.progress.standing_of[entry.entrant].last_round
        if not self.tournament.has_a_bracket or self.tournament.ended_at or entry.left_by:
            return None
        if not number:
            return None
        is_prize_left = is_prize_in_reach(self.progress, entry.entrant)
        if number <= self.progress.rounds_before_the_bracket:
            return {"is_from_a_group": True, "is_prize_in_reach": is_prize_left}
        meetings = self._rounds[number - 1]
        meeting, outcome = next(
            (m, o) for m in meetings for o in m.outcomes if o.entrant == entry.entrant
        )
        has_played_the_final = len(meetings) == 1 and meeting.is_over and outcome.came
        if has_played_the_final:
            return None
        return {
            "round": round_name(self.tournament, number, field=self.field, tables=len(meetings)),
            "outcome": outcome,
            "lost_the_lot": outcome.place in range(1, self.tournament.advancing + 1),
            "is_prize_in_reach": is_prize_left,
        }

    @cached_property
    def _meeting_of(self) -> dict[int, Meeting]:
        current = self._rounds[-1] if self._rounds else ()
        return {outcome.entrant: meeting for meeting in current for outcome in meeting.outcomes}

    @cached_property
    def _row_of(self) -> dict[int, dict[str, Any]]:
        return {row["standing"].entrant: row for row in self.standings}

    @cached_property
    def _codes_in_play(self) -> list[str]:
        number, codes = len(self._rounds), self.progress.table_codes
        meetings = self._rounds[-1] if self._rounds else ()
        return [codes[number, meeting.position] for meeting in meetings if not meeting.is_over]

    def _row(self, standing: Standing) -> dict[str, Any]:
        paid, team = standing.paid_per_deal, self.progress.team(standing.entrant)
        is_running = self.tournament.status == Tournament.Status.RUNNING
        return {
            "standing": standing,
            "place": None if self.tournament.cancellation else standing.place,
            "team": team,
            "prize": sum(entry.prize for entry in team),
            "is_in": is_running and standing.entrant in self.progress.still_in,
            "points": float(standing.score),
            "opponents_points": float(standing.opponents_points),
            "paid_per_deal": None if paid is None else float(paid),
            "finishes": self._finishes[standing.entrant],
            "reached": self._reached(standing) if self.groups else standing.last_round,
        }

    def _reached(self, standing: Standing) -> StrOrPromise:
        assert self.groups
        if (number := standing.last_round) <= self.progress.rounds_before_the_bracket:
            return group_title(self.groups.name_for(standing.entrant))
        tables = len(self._rounds[number - 1])
        return round_name(self.tournament, number, field=self.field, tables=tables)

    @cached_property
    def _finishes(self) -> defaultdict[int, list[dict[str, Any]]]:
        """What each entrant's points were given for, round by round."""
        finishes = defaultdict(list)
        for meeting in (m for m in self.progress.event.meetings if m.has_result):
            for outcome in meeting.outcomes:
                finishes[outcome.entrant].append({"is_bye": meeting.is_bye, "outcome": outcome})
        return finishes

    @property
    def points_by_place(self) -> list[float]:
        """At a full table, first place first."""
        size = self.tournament.entrants_at_a_table
        outcomes = tuple(Outcome(place, place, came=True) for place in range(1, size + 1))
        table = Meeting(1, outcomes, is_bye=False, is_over=True)
        return [float(points.placement_points(table, outcome)) for outcome in outcomes]
