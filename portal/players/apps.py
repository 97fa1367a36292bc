from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "portal.players"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from . import guests  # noqa: F401
