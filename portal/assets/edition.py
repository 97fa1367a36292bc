"""One hash names all the files together. Modules can then import each other by relative address,
in a cycle too, and no address inside a file has to be rewritten."""

import gzip
import mimetypes
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from . import service_worker

# Python's own table, since Windows' may say that a script is plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")

# Only one that has its lines to itself, which takes no parser to find.
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?s:(?!\*/).)*\*/)$", re.MULTILINE)
_INDENT = re.compile(rb"^ +", re.MULTILINE)


class Asset(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes


class Storage(StaticFilesStorage):
    """Makes `{% static %}` give the address of this edition."""

    def url(self, name: str | None) -> str:
        return super().url(f"{fingerprint()}/{name}")


@cache
def fingerprint() -> str:
    digest = sha256()
    for name, content in sorted(_files().items()):
        digest.update(name.encode() + sha256(content).digest())
    return digest.hexdigest()[:12]


@cache
def assets() -> dict[str, Asset]:
    return {name: _asset(name, content) for name, content in _files().items()}


def _asset(name: str, content: bytes) -> Asset:
    if name.startswith(("js/", "css/")):
        # Comments and their types are a seventh of the table's first load. Line numbers stay.
        content = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
        content = _INDENT.sub(b"", content)
    return Asset(_content_type(name), content, gzip.compress(content, 6, mtime=0))


@cache
def _files() -> dict[str, bytes]:
    files: dict[str, bytes] = dict(_translations())
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            files.setdefault(Path(name).as_posix(), Path(storage.path(name)).read_bytes())
    return files | dict(service_worker.scripts(files))


def _translations() -> Iterator[tuple[str, bytes]]:
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            script = JavaScriptCatalog().get(HttpRequest(), packages="portal")
        yield f"translations/{language}.js", script.content


def _content_type(name: str) -> str:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
