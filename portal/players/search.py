"""Finding an account by a part of its name, however that is typed."""

from django.db.models import Case, Q, TextField, Value, When
from django.db.models.functions import Length, Replace
from django.utils import timezone

from portal.accounts.models import User
from portal.accounts.names import LONGEST_NAME, fold, skeleton

MOST_FOUND = 20


def find(text: str) -> list[User]:
    """The closest first, and one more than is shown if there are more."""
    text = text[: 2 * LONGEST_NAME]
    folded, outline = fold(text), skeleton(text).replace("_", "")
    if not (folded and outline):
        return []
    accounts = User.objects.filter(is_active=True, is_bot=False, is_guest=False)
    accounts = accounts.exclude(banned_until__gt=timezone.now())
    # Nobody remembers where a name has its stops and dashes.
    joined_up = accounts.alias(
        outline=Replace("name_skeleton", Value("_"), output_field=TextField())
    )
    found = joined_up.filter(Q(folded_name__contains=folded) | Q(outline__contains=outline))
    closeness = Case(
        When(folded_name=folded, then=0),
        When(folded_name__startswith=folded, then=1),
        When(folded_name__contains=folded, then=2),
        default=3,
    )
    return list(found.order_by(closeness, Length("folded_name"), "pk")[: MOST_FOUND + 1])
