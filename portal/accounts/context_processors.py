from django.http import HttpRequest
from django.utils.http import urlencode


def return_after_sign_in(request: HttpRequest) -> dict[str, str]:
    """So that an invitation or a tournament is still there after signing up on the way."""
    on_the_way = request.path.startswith("/accounts/")
    target = request.GET.get("next") if on_the_way else request.path
    return {"next_query": f"?{urlencode({'next': target})}" if target else ""}
