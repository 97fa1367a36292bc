import os
import secrets
from types import SimpleNamespace

from django.apps import AppConfig

SEED = "5ca1a40" * 9 + "0"


class FixedSeedConfig(AppConfig):
    """Every table and tournament draws the same seed, so the cuts alone decide the deal."""

    name = "tests.support"

    def ready(self):
        from games.models import tables

        tables.secrets = SimpleNamespace(choice=secrets.choice, token_hex=lambda size: SEED)
        if os.environ.get("SCALA40_TEST_MISHAPS"):
            from . import mishaps  # noqa: F401
