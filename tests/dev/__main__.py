import os
import shlex
import sys
import tempfile
from pathlib import Path

from watchfiles import run_process

from tests.support.client import PASSWORD
from tests.support.portals import Portal
from tests.support.programs import ROOT

SOURCE = ("portal", "games", "tournaments", "templates", "static")


def main():
    with tempfile.TemporaryDirectory(prefix="scala40-dev-") as folder:
        portal = Portal(Path(folder), SCALA40_TEST_BOT_PAUSE="1")
        print("Playing the sample matches…", flush=True)
        portal.manage("migrate")
        who = portal.stage("samples.fill_every_page")
        portal.stop()
        print(f"Sign in as {who}, with the password {PASSWORD}", flush=True)
        os.environ.clear()
        os.environ.update(portal.environment)
        serve = shlex.join([sys.executable, str(ROOT / "manage.py"), "serve", *sys.argv[1:]])
        run_process(*(ROOT / name for name in SOURCE), target=serve, target_type="command")


if __name__ == "__main__":
    main()
