import asyncio
import re

import httpx
import pytest
from django.templatetags.static import static

from portal.assets import edition
from portal.assets.asgi import ServeAssets
from tests.support.programs import ROOT


def fetch(path, method="GET", encoding="gzip, br"):
    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": 404, "headers": []})
        await send({"type": "http.response.body"})

    async def ask():
        transport = httpx.ASGITransport(ServeAssets(django))
        async with httpx.AsyncClient(transport=transport, base_url="http://portal") as browser:
            return await browser.request(method, path, headers={"Accept-Encoding": encoding})

    return asyncio.run(ask())


def test_all_that_a_page_links_is_compressed_and_kept_for_a_year(db, client):
    page = client.get("/learn/", headers={"accept-language": "it"}).text
    linked = set(re.findall(r'(?:src|href)="([^"#]+\.(?:json|js|css|svg))', page))
    assert len(linked) > 10
    for address in linked:
        headers = fetch(address).headers
        assert headers["cache-control"] == "public, max-age=31536000, immutable", address
        assert (headers["content-encoding"], headers["vary"]) == ("gzip", "Accept-Encoding")
    assert static("translations/it.js") in linked
    assert "Tocca a te" in fetch(static("translations/it.js")).text
    assert "Tocca a te" not in fetch(static("translations/en.js")).text


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_script_arrives_whole_and_as_a_script(encoding):
    answer = fetch(static("js/board/mount.js"), encoding=encoding)
    source = (ROOT / "static/js/board/mount.js").read_text().splitlines()
    is_comment = re.compile(r" *(//|/\*|\*)").match
    assert answer.text.splitlines() == [
        "" if is_comment(line) else line.lstrip() for line in source
    ]
    assert answer.headers["content-type"] == "text/javascript; charset=utf-8"
    assert answer.headers.get("content-encoding", "identity") == encoding


@pytest.mark.parametrize("name", ["js/line.js", "translations/it.js"])
def test_addresses_change_with_any_content_and_with_nothing_else(monkeypatch, name):
    files, fingerprint = edition._files(), edition.fingerprint.__wrapped__
    monkeypatch.setattr(edition, "_files", lambda: dict(reversed(files.items())))
    assert fingerprint() == edition.fingerprint()
    monkeypatch.setattr(edition, "_files", lambda: files | {name: files[name] + b" "})
    assert fingerprint() != edition.fingerprint()


def test_older_addresses_still_answer_but_are_not_kept():
    older = ["/static/manifest.json", "/static/0123456789ab/manifest.json"]
    kept = [fetch(address).headers["cache-control"] for address in older]
    assert kept == ["public, max-age=60", "no-store"]


def test_nothing_else_is_served():
    paths = [static("js/none.js"), "/static/%2e%2e/manage.py", static("js"), "/static/"]
    assert {fetch(path).status_code for path in paths} == {404}
    assert fetch(static("js/line.js"), "POST").status_code == 404
