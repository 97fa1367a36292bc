"""`manage.py`, and the `scala40` command of an installed package."""

import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from portal.management.diagnosis import explain


def main() -> None:
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(explain(error))
