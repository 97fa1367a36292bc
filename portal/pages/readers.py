from typing import NamedTuple

from portal.accounts.models import User

# The home page also lists a player's tables and friends, and the bell's page all that is unread.
HOME, BELL = "home", "bell"


class Reader(NamedTuple):
    """A signed-in person, and the page that their banners are for."""

    user: User
    # The code of the table that they are at, or "" in the lesson. There, they get only the few
    # banners that are worth covering the felt.
    table: str | None = None
    page: str = ""
