"""A running portal: the embedded default, or the full stack in separate processes."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx

from .programs import ROOT, Process, free_port
from .services import Nginx, Redis
from .waiting import until

# The last would have each of some hundred processes compile the project again.
_NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")


@cache
def _migrated_database():
    folder = Path(tempfile.mkdtemp(prefix="scala40-blank-"))
    atexit.register(shutil.rmtree, folder)
    Portal(folder).manage("migrate")
    return folder / "data"


@cache
def _migrated_database_in(postgres):
    url = postgres.new_database()
    with tempfile.TemporaryDirectory() as folder:
        Portal(Path(folder), DATABASE_URL=url).manage("migrate")
    return url


class Portal:
    def __init__(self, folder, **environment):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in _NOT_INHERITED and not name.startswith("SCALA40_")
        }
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "SCALA40_TEST_SERVER": "1",
            "SCALA40_DATA_DIR": str(folder / "data"),
            "PYTHONUNBUFFERED": "1",
            **environment,
        }
        self.processes = {}
        self._stagehand = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        # Migrating takes seconds. Tests of a first start use the real settings, and still do it.
        is_new = not (self.folder / "data").exists()
        if is_new and self.environment["DJANGO_SETTINGS_MODULE"] == "tests.settings":
            shutil.copytree(_migrated_database(), self.folder / "data")
        self.serve()
        self.wait_until_healthy()

    def serve(self):
        self.add("serve", "manage.py", "serve", "--port", self.port)

    def stop(self):
        # Last started first, or the workers would see Redis go and log it as a fault.
        for process in reversed(self.processes.values()):
            process.kill()
        if self._stagehand:
            self._stagehand.communicate()
            self._stagehand = None

    def add(self, name, *arguments):
        log = self.folder / f"{name}.log"
        process = Process([sys.executable, *arguments], log, cwd=ROOT, env=self.environment)
        self.processes[name] = process.start()

    def wait_until_healthy(self, url=None):
        def is_healthy():
            for process in self.processes.values():
                if process.running:
                    process.check_alive()
            with suppress(httpx.TransportError):
                return httpx.get(
                    f"{url or self.url}/healthz", trust_env=False, verify=False
                ).is_success
            return False

        until(is_healthy, "the portal to be healthy", timeout=90)

    @property
    def output(self):
        return "".join(process.output for process in self.processes.values())

    def manage(self, *arguments, status=0):
        command = [sys.executable, "manage.py", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=ROOT, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout if status == 0 else done.stdout + done.stderr

    def stage(self, function, /, **arguments):
        """Call a function of `staging`, or a `module.function` beside it, on this database."""
        if self._stagehand is None:
            script = "from tests.support.staging import take_orders; take_orders()"
            command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", script]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self._stagehand = subprocess.Popen(command, cwd=ROOT, env=self.environment, **pipes)
        print(json.dumps([function, arguments]), file=self._stagehand.stdin, flush=True)
        answer = self._stagehand.stdout.readline()
        assert answer, f"staging.{function} failed"
        return json.loads(answer)


class FullStack(Portal):
    def __init__(self, folder, postgres, *, workers=1, database=None, **environment):
        self.postgres, self.redis, self.workers = postgres, Redis(folder), workers
        database = database or postgres.new_database(copy_of=_migrated_database_in(postgres))
        urls = {"DATABASE_URL": database, "REDIS_URL": self.redis.url}
        super().__init__(folder, **urls | environment)
        self.web_ports = [self.port]

    def start(self):
        self.processes["redis"] = self.redis.start().process
        self.metrics_ports = []
        for number, port in enumerate(self.web_ports, start=1):
            self.metrics_ports.append(free_port())
            ports = ["--port", port, "--metrics-port", self.metrics_ports[-1]]
            self.add(f"web{number}", "manage.py", "serve", "--web-only", *ports)
        celery = ["-m", "celery", "-A", "portal"]
        # A process pool outlives the death of the child that runs a task.
        is_fated = "SCALA40_TEST_MISHAPS" in self.environment
        pool = ["-c", "1"] if is_fated else ["-P", "threads", "-c", "4"]
        for number in range(1, self.workers + 1):
            name = f"worker{number}"
            self.add(name, *celery, "worker", *pool, "-n", name, "--without-mingle")
        self.add("beat", *celery, "beat")
        for port in self.web_ports:
            self.wait_until_healthy(f"http://127.0.0.1:{port}")


class SeveralServers(FullStack):
    """Two web processes and two workers behind nginx."""

    def __init__(self, folder, postgres, *, tls=False, **environment):
        super().__init__(folder, postgres, workers=2, **environment)
        self.web_ports = [free_port(), free_port()]
        self.nginx = Nginx(folder, self.port, self.web_ports, tls=tls)
        self.url = self.url.replace("http", "https") if tls else self.url

    def start(self):
        self.processes["nginx"] = self.nginx.process.start()
        super().start()
