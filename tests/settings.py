"""The portal's own settings, with quick bots, quick passwords and a fixed seed."""

import atexit
import gc
import os
import shutil
import tempfile

# A test run starts some two hundred processes, and each would search its imports for garbage, as
# it starts and as it ends. Servers set their own threshold once up; benchmarks keep Python's.
if "PYTEST_VERSION" in os.environ:
    gc.set_threshold(100_000, 10, 100)
    atexit.register(gc.freeze)

# Servers that the tests start are given a folder. The test run itself must not use a real one.
if "SCALA40_TEST_SERVER" not in os.environ:
    os.environ["SCALA40_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="scala40-tests-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)

from portal.settings import *  # noqa: F403
from portal.settings import ACCOUNT_RATE_LIMITS, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ACCOUNT_RATE_LIMITS = ACCOUNT_RATE_LIMITS | {"signup": None, "login": None}
# Tests read pages in the source's own words.
LANGUAGE_IF_NONE_IS_ASKED = "en"
BOT_PAUSE_SECONDS = float(os.environ.get("SCALA40_TEST_BOT_PAUSE", "0.01"))
