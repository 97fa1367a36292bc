import re
from typing import Any

from django.conf import settings

from . import edition, service_worker

_ADDRESS = re.compile(rf"{settings.STATIC_URL}(?:(?P<edition>[0-9a-f]{{12}})/)?(?P<name>.+)")


class ServeAssets:
    """From memory and ahead of Django, so that a page's forty files take no thread."""

    def __init__(self, application: Any) -> None:
        self._application, self._assets = application, edition.assets()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        asked = _ADDRESS.fullmatch(scope["path"])
        if not (asked and asked["name"] in self._assets and scope["method"] in ("GET", "HEAD")):
            await self._application(scope, receive, send)
            return
        asset = self._assets[asked["name"]]
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        is_gzipped = takes_gzip and len(asset.gzipped) < len(asset.plain)
        body = asset.gzipped if is_gzipped else asset.plain
        headers = [
            (b"content-type", asset.content_type.encode()),
            (b"content-length", b"%d" % len(body)),
            (b"cache-control", _how_long_to_keep(asked["edition"])),
            (b"vary", b"Accept-Encoding"),
            (b"x-content-type-options", b"nosniff"),
            *([(b"content-encoding", b"gzip")] if is_gzipped else []),
        ]
        if asked["name"].startswith(service_worker.FOLDER):
            headers.append((b"service-worker-allowed", b"/"))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _how_long_to_keep(asked_edition: str | None) -> bytes:
    if asked_edition == edition.fingerprint():
        return b"public, max-age=31536000, immutable"
    # A page from another release gets today's file, but no cache may keep it under that address.
    return b"no-store" if asked_edition else b"public, max-age=60"
