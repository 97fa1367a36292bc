"""`make chaos`: 64 players and 8 pairs under faults, for five seeds or for those given."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.chaos import survive
from tests.support.services import Postgres

if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or range(1, 6)):
        # Kept if the run fails, since it holds the logs.
        folder, postgres = Path(tempfile.mkdtemp(prefix="scala40-chaos-")), Postgres().start()
        try:
            print(
                json.dumps(survive(folder, postgres, seed=seed, players=64, in_pairs=16, rounds=2)),
                flush=True,
            )
        except Exception as error:
            error.add_note(f"The logs are in {folder}.")
            raise
        finally:
            postgres.remove()
        shutil.rmtree(folder)
