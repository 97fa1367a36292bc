"""A built-in `{% csrf_token %}` that also gives its form a key.

Every form has that tag, admin's and allauth's too, so none can be left without one.
"""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

KEY_FIELD = "once"

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    token = CsrfTokenNode().render(context)
    key = '<input type="hidden" name="{}" value="{}">'
    return format_html("{}" + key, token, KEY_FIELD, secrets.token_hex(16))
