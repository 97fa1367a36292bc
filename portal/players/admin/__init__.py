"""Players and reports in admin."""

from . import people, reports  # noqa: F401
