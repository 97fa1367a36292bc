from django.http import QueryDict
from django.template.loader import render_to_string

from portal.realtime import lanes
from portal.realtime.live.audience import Audience
from portal.realtime.live.consumers import AudienceConsumer
from tournaments.announcements import SCHEDULE_GROUP, tournament_group
from tournaments.models import Tournament

from . import parts, readings
from .page import Page
from .schedule import Schedule


class ScheduleConsumer(AudienceConsumer[Schedule]):
    group = SCHEDULE_GROUP

    def read(self) -> Schedule:
        return Schedule()

    def fragments(self, reading: Schedule) -> list[str]:
        return list(reading.lists_for(self.user).values())


class _EventConsumer(AudienceConsumer[Page]):
    @property
    def group(self) -> str:
        return tournament_group(self.route["pk"])

    async def connect(self) -> None:
        event = Tournament.objects.filter(pk=self.route["pk"])
        exists = Audience.is_watching(self.group) or await lanes.SOCKETS.run(event.exists)
        await (super().connect() if exists else self.close())

    def read(self) -> Page:
        return readings.fresh(Tournament.objects.get(pk=self.route["pk"]))


class TournamentConsumer(_EventConsumer):
    def fragments(self, reading: Page) -> list[str]:
        sheet = QueryDict(self.scope["query_string"]).get("page")
        return [parts.own(reading, self.user), *parts.public(reading, self.user, sheet).values()]


class ProgressConsumer(_EventConsumer):
    """The one line that a finished table shows of its event."""

    def fragments(self, reading: Page) -> list[str]:
        return [
            render_to_string("tournaments/_event_line.html", reading.part_of(self.user)).strip()
        ]
