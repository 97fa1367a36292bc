"""The channel groups that the games app publishes to."""

LOBBY = "lobby"


def table(code: str) -> str:
    return f"table.{code}"
