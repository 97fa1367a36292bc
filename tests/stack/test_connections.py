"""The portal's own connections, to a real PostgreSQL and to a Redis with TLS."""

import subprocess
import sys

import psycopg
import pytest

from portal import postgres as watchful
from tests.support.portals import Portal
from tests.support.programs import ROOT, Process, free_port, is_listening, need
from tests.support.services import make_certificate
from tests.support.waiting import until


def test_a_slow_query_is_waited_for_while_the_server_answers_but_not_for_ever(
    postgres, monkeypatch
):
    monkeypatch.setattr(watchful, "_SILENCE_SECONDS", 0.05)
    with watchful.WatchfulConnection.connect(postgres.url(), autocommit=True) as connection:
        assert connection.execute("SELECT 7 FROM pg_sleep(0.5)").fetchone() == (7,)
        with (
            watchful.queries_may_take(0.2),
            pytest.raises(psycopg.OperationalError, match="a query had no answer"),
        ):
            connection.execute("SELECT pg_sleep(20)")
        assert connection.closed


def test_celery_takes_only_a_certificate_that_it_trusts_and_that_names_the_host(tmp_path):
    certificate, port = make_certificate(tmp_path), free_port()
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-auth-clients", "no"]
    command = [need("redis-server"), "--bind", "127.0.0.1", "--port", 0, "--save", "", *tls]
    command += ["--tls-key-file", tmp_path / "privkey.pem"]
    redis = Process(command, tmp_path / "redis.log", cwd=tmp_path).start()

    def complaint(host, **environment):
        portal = Portal(tmp_path, REDIS_URL=f"rediss://{host}:{port}/0", **environment)
        script = "from portal.celery import app; app.connection_for_write().connect()"
        options = {"cwd": ROOT, "env": portal.environment, "capture_output": True, "text": True}
        return subprocess.run([sys.executable, "-c", script], **options).stderr

    try:
        until(lambda: is_listening(port), "Redis to start")
        assert "self-signed certificate" in complaint("127.0.0.1")
        assert "Hostname mismatch" in complaint("localhost", SSL_CERT_FILE=str(certificate))
        assert complaint("127.0.0.1", SSL_CERT_FILE=str(certificate)) == ""
    finally:
        redis.kill()
