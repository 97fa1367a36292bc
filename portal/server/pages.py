"""Django's side of the server. Each request waits its turn for a thread, and runs there whole.

Django's own handler starts a thread for every request, without bound, and changes between it and
the event loop at several middlewares.
"""

import asyncio
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import OperationalError
from django.http import HttpResponseBase

from portal.realtime import lanes

from . import outages

_SIGNING_IN = ("/accounts/login/", "/admin/login/", "/accounts/reauthenticate/", "/accounts/2fa/")
# They hash a password or send a mail.
_SLOW_FORMS = ("/accounts/", "/invitations/")


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            request, refusal = self.create_request(scope, await self.read_body(receive))
        except RequestAborted:
            return
        if request is None:
            assert refusal
            await self.send_response(refusal, send)
            return
        answer = asyncio.create_task(self._answer(request))
        # A POST is carried out whatever its browser does. A second tap makes a browser abandon its
        # first request, whose answer the second one needs.
        if request.method != "POST":
            gone = asyncio.create_task(receive())
            gone.add_done_callback(lambda _: answer.cancel())
        await asyncio.wait([answer])
        if not answer.cancelled():
            await self.send_response(answer.result(), send)

    async def _answer(self, request: ASGIRequest) -> HttpResponseBase:
        try:
            return await _lane_for(request).run(self._respond, request)
        except lanes.Busy:
            return outages.busy(request)
        except OperationalError:
            return outages.database_down(request)

    def _respond(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        # On this thread, since it gives back the thread's connection. No view here streams.
        response.close()
        return response


def _lane_for(request: ASGIRequest) -> lanes.Lane:
    path, is_post = request.path, request.method == "POST"
    if path == "/healthz":
        return lanes.HEALTH
    if path == "/accounts/logout/":
        return lanes.PAGES
    if outages.is_for_a_table(request):
        return lanes.TABLE_PAGES
    if is_post and path.startswith(_SIGNING_IN):
        return lanes.SIGN_INS
    if path.startswith("/accounts/google/") or (is_post and path.startswith(_SLOW_FORMS)):
        return lanes.ACCOUNTS
    return lanes.PAGES
