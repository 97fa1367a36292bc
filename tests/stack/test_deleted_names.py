"""A deleted account's name leaves the tables that another process holds in memory."""

import json

from tests.support.client import Client
from tests.support.portals import Portal


def test_the_name_leaves_open_pages_and_caches_though_no_message_arrives(tmp_path):
    """The account is deleted by a process that has no way to tell the server."""
    with Portal(tmp_path) as portal:
        names = ["anna", "bruno", "carla"]
        playing, over, unwatched = (portal.stage("started_table", names=names) for _ in range(3))
        portal.stage("people_scenes.resign_in_turn", code=over, names=["carla", "bruno"])
        visitor = Client(portal.url)
        with visitor.at(unwatched) as passer_by:
            assert "carla" in json.dumps(passer_by.state)
        with visitor.at(playing) as first, visitor.at(over) as second:
            for watcher in (first, second):
                watcher.next("presence")
            number = portal.stage("people_scenes.erase", name="carla")
            for watcher in (first, second):
                watcher.send("ping")
                watcher.until(lambda state: number in json.dumps(state))
                assert "carla" not in json.dumps(watcher.state)
        with visitor.at(unwatched) as newcomer:
            assert "carla" not in json.dumps(newcomer.state)
        assert "carla" not in visitor.get(f"/tables/{over}/record.json").text
        portal.manage("audit")
