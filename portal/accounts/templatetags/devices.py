from django import template
from django.utils.translation import gettext
from ua_parser import parse_os, parse_user_agent

register = template.Library()


@register.filter
def device(user_agent: str) -> str:
    browser, system = parse_user_agent(user_agent), parse_os(user_agent)
    if browser and system:
        names = {"browser": browser.family, "system": system.family}
        return gettext("%(browser)s on %(system)s") % names
    known = browser or system
    return known.family if known else gettext("Unknown device")
