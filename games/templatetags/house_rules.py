from typing import Any

from django import template
from django.forms import BoundField

from games.forms.rule_choice import presets, rules_in
from games.wording.house_rules import NAMES_AND_EFFECTS

register = template.Library()


@register.inclusion_tag("games/_choice_of_rules.html", takes_context=True)
def choice_of_rules(
    context: template.Context, field: BoundField, saving: BoundField | None = None
) -> dict[str, Any]:
    """`saving` is the box that keeps the choice, in a form that has one."""
    own, of_the_club = (getattr(context.get(of), "house_rules", []) for of in ("user", "club"))
    offered, chosen = presets(own=own, of_the_club=of_the_club), rules_in(field.value() or ())
    return {
        "field": field,
        "saving": saving if getattr(context["user"], "has_account", False) else None,
        "presets": offered,
        "chosen": chosen,
        "chosen_preset": next((one for one in reversed(offered) if one.rules == chosen), None),
        "rules": NAMES_AND_EFFECTS,
    }
