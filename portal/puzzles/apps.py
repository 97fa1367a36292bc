from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "portal.puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from . import solvers  # noqa: F401
