"""Finding an account by a part of its name, however that is typed."""

from django.db.models import Case, Q, When
from django.db.models.functions import Length
from django.utils import timezone

from portal.accounts.models import User
from portal.accounts.names import LONGEST_NAME, fold, skeleton

MOST_FOUND = 20


def find(text: str) -> list[User]:
    """The closest first, and one more than is shown if there are more."""
    text = text[: 2 * LONGEST_NAME]
    folded, outline = fold(text), skeleton(text)
    if not (folded and outline):
        return []
    accounts = User.objects.filter(is_active=True, is_bot=False, is_guest=False)
    found = accounts.exclude(banned_until__gt=timezone.now()).filter(
        Q(folded_name__contains=folded) | Q(name_skeleton__contains=outline)
    )
    closeness = Case(
        When(folded_name=folded, then=0),
        When(folded_name__startswith=folded, then=1),
        When(folded_name__contains=folded, then=2),
        default=3,
    )
    return list(found.order_by(closeness, Length("folded_name"), "pk")[: MOST_FOUND + 1])
