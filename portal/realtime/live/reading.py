from collections.abc import Hashable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


class Reading:
    """What was read from the database at one moment, for any number of viewers."""

    def __init__(self) -> None:
        self._renderings: dict[Hashable, SafeString] = {}

    def render_once(
        self, template: str, context: dict[str, Any], variant: Hashable = None
    ) -> SafeString:
        """Once for each language. `variant` must name whatever else differs between viewers."""
        key = template, get_language(), variant
        if key not in self._renderings:
            self._renderings[key] = render_to_string(template, context)
        return self._renderings[key]
