"""Throw-away PostgreSQL and Redis servers."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template

import psycopg

from .programs import ROOT, Process, free_port, is_listening, need
from .waiting import until


def make_certificate(folder):
    """For 127.0.0.1, signed by nobody. Its key lies beside it."""
    subject = ["-subj", "/CN=Scala 40 tests", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", folder / "fullchain.pem", "-keyout", folder / "privkey.pem"]
    request = [need("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    subprocess.run([*request, *subject, *files], check=True, capture_output=True)
    return folder / "fullchain.pem"


class Postgres:
    def __init__(self):
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = need("initdb", also_in=versions).resolve().parent
        self.port = free_port()
        # Not under pytest's folder, which the account below could not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="scala40-postgres-"))
        # PostgreSQL refuses to run as root.
        options = {"cwd": self.folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})
        if "user" in options:
            shutil.chown(self.folder, "nobody")
        data = self.folder / "data"
        initdb = [self.bin / "initdb", data, "-U", "portal", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run([*initdb, "--no-locale"], check=True, capture_output=True, **options)
        command = [self.bin / "postgres", "-D", data, "-p", self.port, "-h", "127.0.0.1", "-k", ""]
        self.process = Process([*command, "-N", "200"], self.folder / "log", **options)

    def url(self, name="postgres"):
        return f"postgresql://portal@127.0.0.1:{self.port}/{name}"

    def start(self):
        self.process.start()
        until(self._answers, "PostgreSQL to start")
        return self

    def crash(self):
        """An immediate shutdown: no checkpoint, so the next start recovers from the journal."""
        self.process.running.send_signal(signal.SIGQUIT)
        self.process.running.wait()

    @contextmanager
    def paused(self):
        """Each of its children has a process group of its own."""
        with psycopg.connect(self.url(), autocommit=True) as connection, self.process.paused():
            children = [pid for (pid,) in connection.execute("SELECT pid FROM pg_stat_activity")]
            _signal_each(children, signal.SIGSTOP)
            try:
                yield
            finally:
                _signal_each(children, signal.SIGCONT)

    def new_database(self, copy_of="template1"):
        """`copy_of` is a database's name or URL."""
        name = f"portal_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {Path(copy_of).name}")
        return self.url(name)

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)

    def _answers(self):
        self.process.check_alive()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False


def _signal_each(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Redis:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [need("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = Process(command, folder / "redis.log", cwd=folder)

    def start(self):
        self.process.start()
        until(lambda: is_listening(self.port), "Redis to start")
        return self


class Nginx:
    """With the configuration in deploy/, in front of two web processes."""

    def __init__(self, folder, port, web_ports, *, tls):
        program = need("nginx", also_in=["/usr/sbin"])
        self.certificate, self.port = make_certificate(folder), port
        site = Template((ROOT / "deploy/nginx.conf.template").read_text()).safe_substitute(
            LISTEN=f"127.0.0.1:{port}" + " ssl" * tls,
            WEB_1=f"127.0.0.1:{web_ports[0]}",
            WEB_2=f"127.0.0.1:{web_ports[1]}",
            CERTIFICATES=folder,
        )
        site = site.replace("/var/cache/scala40-static", f"{folder}/nginx-static")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/nginx-{kind};" for kind in kinds)
        (folder / "conf.d").mkdir()
        (folder / "conf.d/default.conf").write_text(f"access_log off; {scratch}\n{site}")
        shutil.copy(ROOT / "deploy/nginx.conf", folder)
        alone = f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr crit;"
        command = [program, "-e", "stderr", "-c", folder / "nginx.conf", "-g", alone]
        self.process = Process(command, folder / "nginx.log")
