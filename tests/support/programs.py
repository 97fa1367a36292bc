"""Finding the programs that some tests need, and running them on loopback."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def need(*names, also_in=()):
    """The first of these programs that is installed. Without one, skip; or in CI, fail."""
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return Path(found)
    return left_out(names[0])


def left_out(missing):
    reason = f"left out, because {missing} is not installed"
    return pytest.fail(reason) if os.environ.get("SCALA40_NO_SKIPS") else pytest.skip(reason)


def free_port():
    """Left in TIME_WAIT, so for a minute the system gives it to nobody who does not name it."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        address = trial.getsockname()
        with socket.create_connection(address):
            trial.accept()[0].close()
    return address[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


class Process:
    """A program that can be killed, with its children, and started again."""

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = list(map(str, command)), Path(log), options
        self.running = None

    def start(self):
        with self.log.open("ab") as log:
            self.running = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.options,
            )
        return self

    def kill(self):
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.running.pid, signal.SIGKILL)
            self.running.wait()
            self.running = None

    @contextmanager
    def paused(self):
        """Its connections stay open, and nothing answers on them."""
        os.killpg(self.running.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self.running.pid, signal.SIGCONT)

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def check_alive(self):
        assert self.running.poll() is None, f"{self.command} ended:\n{self.output}"
