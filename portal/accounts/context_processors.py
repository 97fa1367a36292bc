from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.http import urlencode

from . import errands, guests, sessions


def return_after_sign_in(request: HttpRequest) -> dict[str, Any]:
    """So that an invitation or a tournament is still there after signing up on the way."""
    # A request that is refused early, for its host, has no session yet.
    if not hasattr(request, "user"):
        return {}
    on_the_way = request.path.startswith("/accounts/")
    target = errands.destination(request) if on_the_way else request.get_full_path()
    return {
        "destination": target,
        "next_query": f"?{urlencode({'next': target})}" if target else "",
        "errand_promise": errands.promise(request) if on_the_way else "",
        "guest_at_the_door": guests.at_the_door(request),
        "session_has_ended": partial(sessions.has_ended, request),
    }
