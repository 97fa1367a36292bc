import pytest
from django.core.cache import caches
from django.utils import translation


@pytest.fixture(autouse=True)
def _empty_the_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def _forget_the_last_requests_language():
    translation.deactivate()
