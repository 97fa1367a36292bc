"""The live part of a club's page: its events, its tables and who is here."""

from collections import defaultdict
from collections.abc import Hashable

from django.db.models import Exists, OuterRef, Q
from django.utils.safestring import SafeString

from games.models import Presence, Table
from games.selectors import with_players
from games.table.state import UNFINISHED, Status
from portal.accounts.models import Block, User, Visitor
from portal.attention.models import Attention
from portal.clubs import access
from portal.clubs.models import Club
from portal.clubs.telling import club_group
from portal.friends import whereabouts
from portal.realtime.live.audience import Audience
from portal.realtime.live.reading import Reading
from tournaments.models import Entry, Tournament
from tournaments.selectors import with_field

_TABLES, _PEOPLE = 20, 60


def coming_events(club: Club) -> list[Tournament]:
    unended = with_field(club.tournament_set.filter(ended_at=None).select_related("league"))
    return list(unended.order_by("-status", "starts_at", "pk"))


def who_is_here(club_id: int) -> list[whereabouts.Friend]:
    """As friends see each other, and with the same switch to keep it to oneself."""
    has_a_page = Q(Exists(Attention.objects.filter(user=OuterRef("pk"))))
    at_a_table = Q(Exists(Presence.objects.filter(user=OuterRef("pk"))))
    around = set(User.objects.filter(has_a_page | at_a_table, memberships__club=club_id))
    found = whereabouts.look_for_all(around).values() if around else ()
    here = (each for each in found if each.whereabouts in (whereabouts.HERE, whereabouts.PLAYING))
    return sorted(here, key=lambda each: (each.whereabouts, each.user.folded_name))


class ClubLife(Reading):
    def __init__(self, club: Club) -> None:
        super().__init__()
        self.club = club
        self.events = coming_events(club)
        casual = club.tables.filter(status__in=UNFINISHED, is_arranged=False)
        shown = casual.filter(Q(rematch_of=None) | Q(status=Status.PLAYING))
        self.tables: list[Table] = list(with_players(shown).order_by("-status", "-pk")[:_TABLES])
        self._here = who_is_here(club.pk)
        self._names = access.listed_names(club.pk) if self._here else {}
        self._organisers = set(access.organisers_of(club).values_list("user", flat=True))
        self._entered, self._blocked_by = defaultdict(set), defaultdict(set)
        entries = Entry.objects.filter(tournament__in=self.events, left_by="")
        for user_id, event_id in entries.values_list("user", "tournament"):
            self._entered[user_id].add(event_id)
        blocks = Block.objects.filter(user__in=[each.user for each in self._here])
        for user_id, blocked_id in blocks.values_list("user", "blocked"):
            self._blocked_by[blocked_id].add(user_id)

    @classmethod
    def for_a_page(cls, club: Club) -> "ClubLife":
        return Audience.reading_for_a_page(club_group(club.pk), lambda: cls(club))

    def parts_for(self, visitor: Visitor) -> dict[str, SafeString]:
        """Makes no query."""
        pk = visitor.pk or 0
        seated = (table.pk for table in self.tables for s in table.seats.all() if s.user_id == pk)
        own: dict[str, dict[str, Hashable]] = {
            "events": {
                "my_event_ids": frozenset(self._entered.get(pk, ())),
                "organises": pk in self._organisers,
            },
            "tables": {"my_table_ids": frozenset(seated)},
            "here": {"hidden": frozenset(self._blocked_by.get(pk, ()))},
        }
        here = [each for each in self._here if each.user.pk not in self._blocked_by.get(pk, ())]
        shared = {"life": self, "club": self.club, "names": self._names, "here": here[:_PEOPLE]}
        return {
            name: self.render_once(f"clubs/_{name}.html", shared | variant, tuple(variant.values()))
            for name, variant in own.items()
        }
