from . import people, reports  # noqa: F401
