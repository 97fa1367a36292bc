from typing import NamedTuple

from portal.accounts.models import User

# By the names of their routes. Each has a list of its own that is kept fresh with the banners.
PAGES_WITH_LISTS = HOME, BELL, FRIENDS = "home", "bell", "friends"


class Reader(NamedTuple):
    """A signed-in person, and the page that their banners are for."""

    user: User
    # The code of the table that they are at, or "" in the lesson. There, they get only the few
    # banners that are worth covering the felt.
    table: str | None = None
    page: str = ""
