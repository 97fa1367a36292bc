"""The service worker, one for each language. It carries its offline page, and so needs no cache."""

import json
from collections.abc import Iterator, Mapping

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

FOLDER = "service-worker/"

_STYLES = ("css/theme.css", "css/controls.css", "css/offline.css")


def scripts(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    parts = {
        "styles": "".join(files[name].decode() for name in _STYLES),
        "icon": files["img/icon.svg"].decode(),
        "script": files["js/offline.js"].decode(),
    }
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            page = render_to_string("offline.html", parts)
        head = f"self.OFFLINE_PAGE = {json.dumps(page)};\n".encode()
        yield f"{FOLDER}{language}.js", head + files["js/service-worker.js"]
