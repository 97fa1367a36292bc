from . import events, pairings  # noqa: F401
