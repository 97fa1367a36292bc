from typing import Any

from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(f"Cannot use SCALA40_MAIL_URL: {error}") from error
        self.stdout.write("Sent.")
