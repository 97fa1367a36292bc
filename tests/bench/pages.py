"""`make bench-pages`: public pages and admin lists, with few matches stored and with 100,000."""

import json
import statistics
import tempfile
from pathlib import Path

from tests.support.client import Client
from tests.support.portals import FullStack
from tests.support.services import Postgres

PAGES = [
    *("/", "/tables/", "/tournaments/", "/players/", "/players/anna/", "/players/entrant0/"),
    *("/admin/", "/admin/games/table/", "/admin/games/table/?q=entrant0", "/admin/accounts/user/"),
    *(
        "/admin/accounts/user/1/change/",
        "/admin/wallet/transfer/",
        "/admin/tournaments/tournament/",
    ),
]


def medians(client):
    def milliseconds(path):
        answer = client.get(path)
        assert answer.status_code == 200, path
        return 1000 * answer.elapsed.total_seconds()

    return {path: round(statistics.median(milliseconds(path) for _ in range(7))) for path in PAGES}


def main():
    postgres = Postgres().start()
    try:
        with tempfile.TemporaryDirectory() as folder, FullStack(Path(folder), postgres) as portal:
            # Anna sits in every stored match, which is the worst case for a profile.
            portal.stage("staged_table", names=["anna", "bruno"], moves=1000)
            portal.stage("played_tournament", players=4, buy_in=10)
            portal.stage("superuser", name="boss0")
            boss = Client.with_session(portal.url, *portal.stage("sessions", count=1, stem="boss"))
            portal.stage("bench.stored_matches", count=100)
            few = medians(boss)
            portal.stage("bench.stored_matches", count=100_000)
            print(
                json.dumps({path: [few[path], ms] for path, ms in medians(boss).items()}, indent=1)
            )
    finally:
        postgres.remove()


if __name__ == "__main__":
    main()
