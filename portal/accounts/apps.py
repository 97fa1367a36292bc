from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "portal.accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
