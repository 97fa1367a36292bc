from datetime import timedelta
from unittest.mock import patch

import pytest
from celery import Celery
from django.utils import timezone

from portal.server.beat import SleepingScheduler


def test_beat_sleeps_right_up_to_the_next_task():
    now = timezone.now()
    with Celery(set_as_current=False) as app, patch.object(app, "now", return_value=now):
        scheduler = SleepingScheduler(app, lazy=True)
        almost_due = now - timedelta(seconds=0.995)
        scheduler.add(name="sweep", task="sweep", schedule=1.0, last_run_at=almost_due)
        assert scheduler.tick() == pytest.approx(0.005, abs=1e-4)
