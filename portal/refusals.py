"""How every service says no.

A page shows a refusal by `player_action`, a form (admin's too) by `shown_on`, and a socket by
`FrameConsumer.receive`. Nothing else needs to catch one.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """`code` is for programs and tests, and `message` for the person, in their language."""

    def __init__(self, code: str, message: StrOrPromise) -> None:
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, str(message)


class AlreadyDone(Refusal):
    """What was asked for is so already. That is no error, and there is nothing to log."""

    def __init__(self, message: StrOrPromise) -> None:
        super().__init__("already_done", message)


@contextmanager
def shown_on(form: BaseForm) -> Iterator[None]:
    """A refusal ends the block, and becomes an error of the whole form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.message)
