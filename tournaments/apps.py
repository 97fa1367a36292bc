from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
        from .lifecycle import bans, club_changes  # noqa: F401
