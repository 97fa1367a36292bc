from datetime import datetime

import pytest
from django.utils import timezone


@pytest.fixture(autouse=True)
def set_clock(db, monkeypatch, settings):
    """It starts at noon in Rome, on a Tuesday."""
    settings.SECRET_KEY = "puzzles"

    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(moment))

    set_to("2031-03-04T11:00Z")
    return set_to
