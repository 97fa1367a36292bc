"""Backing up, restoring, moving to PostgreSQL, mail, and Google sign-in, as an operator would."""

import re
import socketserver
import subprocess
import threading

import pytest

from tests.support.client import Client, play, start
from tests.support.portals import FullStack, Portal
from tests.support.waiting import until


@pytest.fixture
def lived_in(tmp_path):
    """A running embedded portal with a paid tournament and a half-played match."""
    with Portal(tmp_path) as portal:
        portal.stage("played_tournament", players=3, buy_in=100, house_rules=["long_runs"])
        portal.stage("staff", name="mod", group="Moderator")
        anna, bruno = portal.people = [Client.signed_up(portal.url) for _ in range(2)]
        portal.code = anna.open_table()
        bruno.post(f"/tables/{portal.code}/join/")
        with anna.at(portal.code) as first, bruno.at(portal.code) as second:
            start(first, second)
            play(first, second, moves=5)
        until(lambda: not portal.stage("rows", model="games.Presence"), "both to have left")
        yield portal


def finish_the_match(old, new):
    anna, bruno = (person.at(old.code, url=new.url) for person in old.people)
    with anna, bruno:
        assert len(anna.state["moves"]) == 5
        play(anna, bruno)
    new.manage("audit")


def test_the_embedded_database_is_backed_up_while_running_and_restored(lived_in, tmp_path):
    backup, before = tmp_path / "data/portal.sqlite3.bak", lived_in.stage("everything")
    lived_in.manage("backup", backup)
    assert "exists" in lived_in.manage("backup", backup, status=1)
    assert "Stop it first" in lived_in.manage("restore", backup, status=1)
    lived_in.stop()
    (tmp_path / "data/portal.sqlite3").write_text("ruined")
    assert "not a sound backup" in lived_in.manage("restore", __file__, status=1)
    assert "no file" in lived_in.manage("restore", tmp_path, status=1)
    assert "itself" in lived_in.manage("restore", tmp_path / "data/portal.sqlite3", status=1)
    lived_in.manage("restore", backup)
    assert list(backup.parent.glob("*.bak*")) == [backup]
    assert lived_in.stage("everything") == before
    lived_in.start()
    finish_the_match(lived_in, lived_in)


def test_everything_moves_to_postgresql_and_survives_a_dump_and_restore(
    lived_in, postgres, tmp_path
):
    before = lived_in.stage("everything")
    lived_in.stop()
    moved = FullStack(tmp_path, postgres)
    moved.manage("move_to_postgresql")
    assert "has players already" in moved.manage("move_to_postgresql", status=1)

    restored, dump = FullStack(tmp_path, postgres), tmp_path / "portal.dump"
    subprocess.run(
        [postgres.bin / "pg_dump", "-Fc", "-f", dump, moved.environment["DATABASE_URL"]], check=True
    )
    subprocess.run(
        [postgres.bin / "pg_restore", "-1", "-d", restored.environment["DATABASE_URL"], dump],
        check=True,
    )
    assert restored.stage("everything") == before
    with restored:
        finish_the_match(lived_in, restored)
        Client.signed_up(restored.url).open_table()
    lived_in.start()
    until(lambda: "was moved to PostgreSQL" in lived_in.output, "a warning about the old file")


class Mailbox(socketserver.StreamRequestHandler):
    """As much of SMTP as receiving a letter takes."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.letters.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            self.wfile.write(b"250 ok\r\n")


def test_with_real_mail_an_address_must_be_confirmed_and_with_keys_google_is_offered(tmp_path):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Mailbox) as server:
        server.letters = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "DJANGO_SETTINGS_MODULE": "portal.settings",
            "SCALA40_MAIL_URL": f"smtp://127.0.0.1:{server.server_address[1]}",
            "SCALA40_MAIL_FROM": "circolo@example.com",
            "SCALA40_GOOGLE_CLIENT_ID": "the-id",
            "SCALA40_GOOGLE_SECRET": "the-secret",
        }
        with Portal(tmp_path, **settings) as portal:
            anna = Client.signed_up(portal.url)
            assert anna.get("/settings/").status_code == 302
            assert "From: circolo@example.com" in server.letters[0]
            anna.post(re.search(r"/accounts/confirm-email/\S+", server.letters[0])[0])
            assert anna.get("/settings/").status_code == 200
            [[stored]] = portal.stage("rows", model="accounts.User", columns=["password"])
            assert stored.startswith("argon2")

            event = portal.stage("tournament", starts_in=600)
            for action in ("join", "remind"):
                anna.post(f"/tournaments/{event}/{action}/")
            until(lambda: "Coppa starts soon" in server.letters[-1], "Celery to send the reminder")
            visitor = Client(portal.url)
            assert "/accounts/google/login/" in visitor.get("/accounts/login/").text
            assert "client_id=the-id" in visitor.post("/accounts/google/login/").headers["location"]
            assert portal.manage("sendtestemail", "anna@example.com") == "Sent.\n"
        server.shutdown()
    assert "Cannot use SCALA40_MAIL_URL" in portal.manage(
        "sendtestemail", "a@example.com", status=1
    )
