from enum import StrEnum


class HouseRule(StrEnum):
    """The departures from the Online rules that a table may choose. docs/rules.md has each."""

    LONG_RUNS = "long_runs"
    ALWAYS_DRAW = "always_draw"
    NO_FIRST_ROUND_CLOSE = "no_first_round_close"
    FREE_TAKE = "free_take"
    DOUBLE_CLOSE = "double_close"
    RE_ENTRY = "re_entry"
    JOKER_AT_ONCE = "joker_at_once"
    TAKE_WHEN_OPENED = "take_when_opened"


HouseRules = frozenset[HouseRule]

CLUB = frozenset({HouseRule.LONG_RUNS, HouseRule.ALWAYS_DRAW, HouseRule.NO_FIRST_ROUND_CLOSE})
