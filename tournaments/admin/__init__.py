from . import pairings, series, tournaments  # noqa: F401
