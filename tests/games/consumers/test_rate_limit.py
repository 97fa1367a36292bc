from types import SimpleNamespace

import pytest

from games.consumers import rate_limit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def allowed(limit, frames):
    return [limit.allows_another() for _ in range(frames)].count(True)


@pytest.mark.parametrize(("pause", "earned"), [(0, 0), (0.25, 5), (1, 20), (3600, 20)])
def test_a_burst_of_twenty_passes_and_time_earns_more_but_never_over_twenty(clock, pause, earned):
    limit = rate_limit.RateLimit()
    assert allowed(limit, 50) == 20
    clock.now += pause
    assert allowed(limit, 50) == earned


def test_a_flood_is_over_five_thousand_refusals_without_a_quiet_second(clock):
    limit = rate_limit.RateLimit()
    for _ in range(2):
        clock.now += 1
        allowed(limit, 20 + 5000)
        assert not limit.is_flooded
    clock.now += 0.5
    allowed(limit, 10 + 1)
    assert limit.is_flooded
