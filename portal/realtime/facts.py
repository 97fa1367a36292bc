"""How a lower layer says what has happened, without knowing who cares.

A fact is a frozen dataclass, and a listener is a function that takes one.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from django.db import transaction

Fact = TypeVar("Fact")
Listener = Callable[[Fact], None]

_listeners: defaultdict[type, list[Listener[Any]]] = defaultdict(list)


def report(fact: object) -> None:
    for listener in _listeners[type(fact)]:
        listener(fact)


def after_commit(*kinds: type[Fact]) -> Callable[[Listener[Fact]], Listener[Fact]]:
    """For telling others. It never hears of what is rolled back, and its failure undoes nothing."""

    def listen(listener: Listener[Fact]) -> Listener[Fact]:
        def wait(fact: Fact) -> None:
            transaction.on_commit(lambda: listener(fact), robust=True)

        for kind in kinds:
            _listeners[kind].append(wait)
        return listener

    return listen


def before_commit(kind: type[Fact]) -> Callable[[Listener[Fact]], Listener[Fact]]:
    """For rows that must be stored with the change or not at all, such as a rating."""

    def listen(listener: Listener[Fact]) -> Listener[Fact]:
        _listeners[kind].append(listener)
        return listener

    return listen
