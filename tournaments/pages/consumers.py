from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language

from portal.realtime.coalescing import Coalescer
from portal.realtime.database_threads import in_thread
from portal.realtime.fragments import FragmentConsumer
from tournaments import selectors
from tournaments.announcements import SCHEDULE_GROUP, tournament_group
from tournaments.models import Tournament

from .page import Page


class ScheduleConsumer(FragmentConsumer):
    template_name = "tournaments/_schedule.html"
    shortest_pause = 1.0

    def listens_to(self) -> list[str]:
        return [SCHEDULE_GROUP]

    def context(self) -> dict[str, Any]:
        return selectors.schedule(self.user)


class _EventConsumer(FragmentConsumer):
    """The standings are read and rendered once for all who watch; only their own part is not."""

    _shared: Coalescer[tuple[Page, str]] = Coalescer(pause=1.0)

    def listens_to(self) -> list[str]:
        return [tournament_group(self.route["pk"])]

    async def connect(self) -> None:
        exists = await in_thread(Tournament.objects.filter(pk=self.route["pk"]).exists)
        await (super().connect() if exists else self.close())

    async def own_and_shared(self, since: float) -> tuple[str, str]:
        key = (self.route["pk"], get_language())
        page, shared = await self._shared.get(key, lambda: in_thread(self._read), since=since)
        return render_to_string(self.template_name, page.part_of(self.user)), shared

    def _read(self) -> tuple[Page, str]:
        page = Page(Tournament.objects.get(pk=self.route["pk"]))
        context = {"page": page, "tournament": page.tournament}
        return page, render_to_string("tournaments/_details.html", context)


class TournamentConsumer(_EventConsumer):
    template_name = "tournaments/_own_parts.html"

    async def fragments(self, since: float) -> list[str]:
        return list(await self.own_and_shared(since))


class ProgressConsumer(_EventConsumer):
    """The one line that a finished table shows of its event."""

    template_name = "tournaments/_event_line.html"

    async def fragments(self, since: float) -> list[str]:
        own, _ = await self.own_and_shared(since)
        return [own.strip()]
