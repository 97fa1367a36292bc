from typing import Any

from portal.sockets import FragmentConsumer, in_thread

from . import selectors
from .announcements import SCHEDULE_GROUP, tournament_group
from .models import Tournament


class ScheduleConsumer(FragmentConsumer):
    template_name = "tournaments/_schedule.html"
    shortest_pause = 1.0

    def listens_to(self) -> list[str]:
        return [SCHEDULE_GROUP]

    def context(self) -> dict[str, Any]:
        return selectors.schedule(self.user)


class TournamentConsumer(FragmentConsumer):
    template_name = "tournaments/_details.html"

    def listens_to(self) -> list[str]:
        return [tournament_group(self.route["pk"])]

    async def connect(self) -> None:
        exists = await in_thread(Tournament.objects.filter(pk=self.route["pk"]).exists)
        await (super().connect() if exists else self.close())

    def context(self) -> dict[str, Any]:
        return selectors.details(Tournament.objects.get(pk=self.route["pk"]), self.user)
