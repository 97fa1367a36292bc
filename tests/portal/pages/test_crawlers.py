import re

import pytest

from portal import settings as released
from tests.support.guests import guest, invitation
from tests.support.staging import running_tournament, tournament

pytestmark = pytest.mark.django_db


def test_the_sitemap_holds_public_pages_each_with_its_own_title(client):
    table, public = invitation(), tournament(starts_in=600)
    for_a_club = tournament(starts_in=600, entry_code="x")
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    paths = re.findall(r"<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert {"/", "/rules/", "/learn/", f"/tournaments/{public}/"} <= set(paths)
    assert not {table.get_absolute_url(), f"/tournaments/{for_a_club}/"} & set(paths)
    pages = [client.get(path).text for path in paths]
    assert not any("noindex" in page for page in pages)
    assert len({re.search("<title>(.*?)</title>", page)[1] for page in pages}) == len(paths)
    assert all(re.search(r'name="description" content="[^"]{20}', page) for page in pages)


def test_tables_and_guests_are_not_indexed(client):
    path = invitation().get_absolute_url()
    for page in (path, guest().user.get_absolute_url()):
        assert '<meta name="robots" content="noindex">' in client.get(page).text
    assert client.get(f"{path}qr.svg")["X-Robots-Tag"] == "noindex"
    assert client.get("/favicon.ico").url.endswith("/img/icon-192.png")


@pytest.mark.parametrize(
    ("asked", "language"), [("", "it"), ("*", "it"), ("en-GB", "en"), ("de", "en")]
)
def test_a_request_with_no_language_gets_italian(client, settings, asked, language):
    settings.LANGUAGE_IF_NONE_IS_ASKED = released.LANGUAGE_IF_NONE_IS_ASKED
    headers = {"accept-language": asked} if asked else {}
    assert f'<html lang="{language}">' in client.get("/", headers=headers).text
    standings = client.get(f"/tournaments/{running_tournament(2)}/standings.csv", headers=headers)
    assert "Player" in standings.text
