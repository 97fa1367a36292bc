"""A move, as a player would tell it or advise it."""

from collections.abc import Mapping

from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext

from .cards import symbol


def describe(move: str) -> str:
    """A move as a player would tell it: "takes 7♠, lays 7♣ 7♦ 7♠, discards 2♣"."""
    patterns = {
        "draw": gettext("draws"),
        "take": gettext("takes %(cards)s"),
        "meld": gettext("lays %(cards)s"),
        "attach": gettext("attaches %(cards)s"),
        "swap": gettext("swaps %(cards)s for the joker"),
        "discard": gettext("discards %(cards)s"),
        "reenter": gettext("re-enters"),
        "retire": gettext("stays out"),
    }
    return _step_by_step(move, patterns)


def advise(move: str) -> str:
    """A move as advice: "Take 7♠, lay 7♣ 7♦ 7♠, discard 2♣."."""
    patterns = {
        "draw": pgettext("advice", "draw from the stock"),
        "take": pgettext("advice", "take %(cards)s"),
        "meld": pgettext("advice", "lay %(cards)s"),
        "attach": pgettext("advice", "attach %(cards)s"),
        "swap": pgettext("advice", "swap %(cards)s for the joker"),
        "discard": pgettext("advice", "discard %(cards)s"),
    }
    return f"{capfirst(_step_by_step(move, patterns))}."


def _step_by_step(move: str, patterns: Mapping[str, str]) -> str:
    told = []
    for verb, *words in map(str.split, move.split(";")):
        cards = " ".join(map(symbol, words if verb == "meld" else words[:1]))
        told.append(patterns[verb] % {"cards": cards})
    return ", ".join(told)
