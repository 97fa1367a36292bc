"""Reading the environment for the settings, with errors that name the variable at fault."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from portal import postgres

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package.
IS_INSTALLED = (PACKAGE_DIR / "templates").is_dir()


def checkout_folders(name: str) -> list[Path]:
    """None once installed, or a template that extends a library's would extend itself first."""
    return [] if IS_INSTALLED else [PACKAGE_DIR.parent / name]


def data_dir() -> Path:
    default = Path.home() / ".local/share/scala40" if IS_INSTALLED else PACKAGE_DIR.parent / "data"
    folder = Path(os.environ.get("SCALA40_DATA_DIR") or default).expanduser().resolve()
    try:
        # The database holds the seeds of matches in play.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"SCALA40_DATA_DIR: cannot use {folder}: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("SCALA40_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Linking a finished file lets processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"SCALA40_DATA_DIR: cannot keep {path}: {error}") from error


def embedded_database(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "portal.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # Writers queue at BEGIN instead of failing halfway through a transaction.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return embedded_database(folder)
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://, or be unset.")
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL: {error}") from error
    # More than a process has threads, also with a worker embedded, so that none waits for another.
    # A short reconnect timeout keeps the pool from backing off for long after an outage.
    pool = {"min_size": 1, "max_size": 40, "timeout": 5, "reconnect_timeout": 2}
    config["OPTIONS"] = {
        "connect_timeout": postgres.CONNECT_SECONDS,
        **config.get("OPTIONS", {}),
        "pool": pool | {"connection_class": postgres.WatchfulConnection},
    }
    return config


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://, or be unset.")
    return url


def names(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def whole_number(variable: str, *, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not (text.isascii() and text.isdecimal()):
        raise ImproperlyConfigured(f"{variable} must be a whole number, not {text!r}.")
    return int(text)


def switch(variable: str) -> bool:
    text = os.environ.get(variable) or "0"
    if not (text.isascii() and text.isdecimal()):
        raise ImproperlyConfigured(f"{variable}: write 1 for on or 0 for off, not {text!r}.")
    return int(text) > 0


def google_keys() -> dict[str, str] | None:
    client_id, secret = (
        os.environ.get(f"SCALA40_GOOGLE_{name}") for name in ("CLIENT_ID", "SECRET")
    )
    if bool(client_id) != bool(secret):
        raise ImproperlyConfigured(
            "Set both SCALA40_GOOGLE_CLIENT_ID and SCALA40_GOOGLE_SECRET, or neither."
        )
    return {"client_id": client_id, "secret": secret} if client_id and secret else None


def push_key() -> str:
    key = os.environ.get("SCALA40_PUSH_KEY", "").strip().rstrip("=")
    if key and not (re.fullmatch(r"[\w+/-]{43}", key, re.ASCII) and key.strip("A")):
        raise ImproperlyConfigured(
            "SCALA40_PUSH_KEY must be 32 random bytes in base64: `openssl rand -base64 32`."
        )
    return key


def push_services() -> list[str]:
    services = [name.lower().rstrip("/") for name in names("SCALA40_PUSH_SERVICES")]
    for service in services:
        if not re.fullmatch(r"https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?", service):
            raise ImproperlyConfigured(
                f"SCALA40_PUSH_SERVICES: {service!r} must look like https://push.example.org, "
                "or https://*.example.org."
            )
    return services


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    use_tls: bool
    use_ssl: bool
    sender: str


def mail_server() -> MailServer | None:
    if not (text := os.environ.get("SCALA40_MAIL_URL")):
        return None
    usual_ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        url = urlsplit(text)
        port, host = url.port or usual_ports[url.scheme], url.hostname
    except (KeyError, ValueError):
        host = None
    if not host or url.scheme not in usual_ports:
        raise ImproperlyConfigured(
            "SCALA40_MAIL_URL must look like smtp+tls://user:password@host:587 (or smtp, or smtps)."
        )
    if not (sender := os.environ.get("SCALA40_MAIL_FROM")):
        raise ImproperlyConfigured(
            "SCALA40_MAIL_FROM must give the sender when SCALA40_MAIL_URL is set."
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return MailServer(
        host, port, user, password, url.scheme == "smtp+tls", url.scheme == "smtps", sender
    )
