"""`manage.py`, and the `scala40` command of an installed package."""

import math
import sys
import tomllib
from importlib import metadata

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from portal import environment, postgres
from portal.management.diagnosis import explain


def main() -> None:
    if sys.argv[1:2] == ["version"] or "--version" in sys.argv:
        print(_version())
        return
    try:
        with postgres.queries_may_take(math.inf):
            execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(explain(error))


def _version() -> str:
    if environment.IS_INSTALLED:
        return metadata.version("scala40")
    project = tomllib.loads((environment.PACKAGE_DIR.parent / "pyproject.toml").read_text("utf-8"))
    return str(project["project"]["version"])
