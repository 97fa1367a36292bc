from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def audited(db):
    """Whatever a test does, the ledger, the standings and the logs must agree afterwards."""
    yield
    report = StringIO()
    try:
        call_command("audit", stdout=report)
    finally:
        print(report.getvalue())
