from io import StringIO

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.utils import translation


def pytest_collection_modifyitems(items):
    """Short files that never wait go last, to use the cores while the last servers are tested."""
    items.sort(key=lambda item: item.nodeid.startswith(("tests/games/", "tests/portal/")))


@pytest.fixture(autouse=True)
def _empty_the_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def _forget_the_last_requests_language():
    translation.deactivate()


@pytest.fixture
def audited(db):
    """Whatever a test does, the ledger, the standings and the logs must agree afterwards."""
    yield
    report = StringIO()
    try:
        call_command("audit", stdout=report)
    finally:
        print(report.getvalue())
