"""An embedded portal whose queues for crowds can be made to have no room."""

from contextlib import contextmanager

from .portals import Portal

_LAUNCHER = """
import os, pathlib
from portal.realtime.lanes import CrowdLane
flag = pathlib.Path(os.environ["SCALA40_DATA_DIR"], "full")
CrowdLane._room = property(lambda lane: 0 if flag.exists() else 1000, lambda lane, room: None)
from portal.cli import main
main()
"""


class CrampedPortal(Portal):
    def serve(self):
        self.add("serve", "-c", _LAUNCHER, "serve", "--port", self.port)

    @contextmanager
    def full(self):
        (flag := self.folder / "data/full").touch()
        try:
            yield
        finally:
            flag.unlink()
