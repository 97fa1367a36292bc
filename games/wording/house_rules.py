"""The house rules in players' words."""

from django.utils.translation import gettext_lazy as _

from games.scala40.house_rules import HouseRule

NAMES_AND_EFFECTS = {
    HouseRule.LONG_RUNS: (_("Long runs"), _("Runs never split, and may reach from ace to ace.")),
    HouseRule.ALWAYS_DRAW: (
        _("Always draw"),
        _("Every turn begins with a draw or a take, so every close has a discard."),
    ),
    HouseRule.NO_FIRST_ROUND_CLOSE: (
        _("No first-round close"),
        _("Nobody may close on their first turn."),
    ),
    HouseRule.FREE_TAKE: (
        _("Free take"),
        _(
            "Once you have opened you may keep the discard that you take, "
            "but not throw it back in that turn."
        ),
    ),
    HouseRule.DOUBLE_CLOSE: (
        _("Double close"),
        _("Opening and closing in one turn doubles what the others pay."),
    ),
    HouseRule.RE_ENTRY: (
        _("Re-entry"),
        _(
            "By points: once a match you may come back in at the highest total, "
            "if two others are still in."
        ),
    ),
    HouseRule.JOKER_AT_ONCE: (
        _("Joker at once"),
        _("If you take a joker from the table, you must play it in that same turn."),
    ),
    HouseRule.TAKE_WHEN_OPENED: (
        _("Take only when opened"),
        _("You may take the discard only if you opened in an earlier turn."),
    ),
}
