from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from portal.accounts.requests import signed_in

from . import selectors


def notices(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that admin pages and visitors' pages make no query for it."""
    return {"notices": SimpleLazyObject(lambda: selectors.notices(signed_in(request)))}
