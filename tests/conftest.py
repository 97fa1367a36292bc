import pytest
from django.core.cache import cache
from django.utils import translation


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _forget_the_last_requests_language():
    translation.deactivate()
