"""The channel groups that the games app publishes to."""

LOBBY = "lobby"


def table(code: str) -> str:
    return f"table.{code}"


def calls(user_id: int) -> str:
    """Reaches a player at one table when a tournament has seated them at another."""
    return f"calls.{user_id}"
