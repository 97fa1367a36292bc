"""What the tables of who may do what share."""

from copy import deepcopy

from django.core.cache import cache
from django.db import transaction
from django.urls import get_resolver

OF_CLUBS = ("clubs/", "invitations/")

_SIGNS_OF_A_NO = ('role="alert"><span>', "note error", "doesn’t exist")


def is_allowed(client, method, path, fields):
    """It leaves the database and the browser as they were."""
    cache.clear()
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        answer = (
            client.post(path, fields, follow=True)
            if method == "POST"
            else client.get(path, follow=True)
        )
        transaction.set_rollback(True)
    client.cookies = cookies
    sent_to_sign_in = any("/accounts/login/" in url for url, _ in answer.redirect_chain)
    told_no = any(sign.encode() in answer.content for sign in _SIGNS_OF_A_NO)
    return answer.status_code < 400 and not sent_to_sign_in and not told_no


def all_routes(patterns=None, prefix=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if not route.startswith(("admin/", "healthz", "favicon.ico")):
            yield from (
                all_routes(pattern.url_patterns, route)
                if hasattr(pattern, "url_patterns")
                else [route]
            )
