from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WalletConfig(AppConfig):
    name = "portal.wallet"
    verbose_name = _("Chips")

    def ready(self) -> None:
        from . import receivers  # noqa: F401
