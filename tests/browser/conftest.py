import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.portals import Portal
from tests.support.programs import need
from tests.support.visitor import DESKTOP, Visitor

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running, in which other tests could not use the database.
@pytest.fixture(scope="module")
def browser():
    # The shell is the same engine, and takes half the processor time.
    chromium = need("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def portal(browser, tmp_path_factory):
    with Portal(tmp_path_factory.mktemp("portal")) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def visit(browser, portal):
    """Opens a browser of its own for each person. None may end with an error in its console."""
    visitors = []

    def new_visitor(device=DESKTOP, **options):
        visitors.append(Visitor(browser, options.pop("url", portal.url), device, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
