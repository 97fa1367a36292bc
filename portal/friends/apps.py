from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FriendsConfig(AppConfig):
    name = "portal.friends"
    verbose_name = _("Friends")

    def ready(self) -> None:
        from . import arrivals  # noqa: F401
