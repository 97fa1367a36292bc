"""The director's pages."""

from . import pairings, series, tournaments  # noqa: F401
