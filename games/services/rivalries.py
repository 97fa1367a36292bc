"""Against whom a match counts, so that a second account cannot feed a rating."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import permutations

from django.utils import timezone

from games.models import Rivalry
from games.table.state import Player

TURNS_OF_REAL_PLAY = 3
RATED_MEETINGS_A_DAY = 3


def gave_up_early(player: Player) -> bool:
    """By resigning, by forfeit, or by leaving the turns to the clock until the end."""
    has_stopped = player.left_by is not None or player.missed_turns > 0
    return has_stopped and player.turns_played < TURNS_OF_REAL_PLAY


def count_match(places: Mapping[int, int], quitters: Collection[int]) -> dict[int, list[int]]:
    """Note who met, and return the opponents against whom each is rated, if any. By user id.

    The caller holds the players' locks.
    """
    opponents = defaultdict(list)
    for me, other in permutations(places, 2):
        if other in quitters and places[other] >= places[me]:
            continue
        # Giving up always costs, and uses none of the day's meetings.
        is_penalty = me in quitters and places[me] > places[other]
        if is_penalty or _use_a_meeting(me, other):
            opponents[me].append(other)
    return dict(opponents)


def _use_a_meeting(user_id: int, opponent_id: int) -> bool:
    today, pair = timezone.localdate(), {"user_id": user_id, "opponent_id": opponent_id}
    rivalry = Rivalry.objects.filter(**pair).first() or Rivalry(**pair)
    so_far = rivalry.meetings_that_day if rivalry.last_day == today else 0
    if so_far >= RATED_MEETINGS_A_DAY:
        return False
    rivalry.last_day, rivalry.meetings_that_day = today, so_far + 1
    rivalry.save()
    return True
