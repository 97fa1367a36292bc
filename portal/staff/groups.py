"""The ready-made groups. Migrating adds to them, and takes nothing away."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed

MODERATOR = "Moderator"
DIRECTOR = "Tournament director"

_PERMISSIONS = {
    MODERATOR: [
        "games.view_table",
        "games.view_seat",
        "games.view_logentry",
        "games.view_chatmessage",
        "games.abort_table",
        "accounts.view_user",
        "accounts.add_sanction",
        "clubs.view_club",
        "clubs.change_club",
        "friends.view_challenge",
        "friends.view_friendrequest",
        "players.view_report",
        "players.change_report",
    ],
    DIRECTOR: [
        *(
            f"tournaments.{verb}_{model}"
            for verb in ("view", "add", "change")
            for model in ("tournament", "series")
        ),
        "tournaments.view_pairing",
    ],
}


def make_groups(app_config: AppConfig, using: str, apps: Any = installed, **kwargs: object) -> None:
    try:
        groups, permissions = (
            apps.get_model("auth", name).objects.using(using) for name in ("Group", "Permission")
        )
    except LookupError:
        return
    own = permissions.filter(content_type__app_label=app_config.label)
    for name, wanted in _PERMISSIONS.items():
        granted = [found for found in own if f"{app_config.label}.{found.codename}" in wanted]
        groups.get_or_create(name=name)[0].permissions.add(*granted)
