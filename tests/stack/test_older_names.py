"""Names stored before they were folded, on both databases."""

import pytest

from tests.support.client import PASSWORD, Client
from tests.support.portals import Portal

STORE = f"""
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

first = [("accounts", "0001_initial"), ("account", "0009_emailaddress_unique_primary_email")]
apps = MigrationExecutor(connection).migrate(first).apps
for number, name in enumerate(["anna\\u3164", "anna", "èlia"]):
    user = apps.get_model("accounts", "User").objects.create(
        username=name, email=f"User{{number}}@example.com", password=make_password({PASSWORD!r})
    )
apps.get_model("account", "EmailAddress").objects.create(user=user, email="Second@example.com")
"""


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_each_still_signs_in_and_has_its_profile(tmp_path, request, database):
    urls = {}
    if database == "PostgreSQL":
        urls["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    portal = Portal(tmp_path, **urls)
    portal.manage("shell", "-c", STORE)
    with portal:
        for login, name in {
            "anna\u3164": "anna\u3164",
            "ANNA": "anna",
            "ÈLIA": "èlia",
            "user1@example.com": "anna",
            "second@example.com": "èlia",
        }.items():
            client = Client(portal.url)
            client.post("/accounts/login/", login=login, password=PASSWORD)
            assert client.get("/settings/my-data.json").json()["account"]["username"] == name
            assert f"<bdi>{name}</bdi></h1>" in client.get(f"/players/{name.upper()}/").text
