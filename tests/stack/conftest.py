import pytest

from tests.support.portals import FullStack, Portal
from tests.support.services import Postgres


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    try:
        yield server.start()
    finally:
        server.remove()


@pytest.fixture(scope="module", params=["embedded", "full stack"])
def portal(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("portal")
    if request.param == "embedded":
        chosen = Portal(folder)
    else:
        chosen = FullStack(folder, request.getfixturevalue("postgres"))
    with chosen:
        yield chosen
        chosen.manage("audit")
    assert "Traceback" not in chosen.output
