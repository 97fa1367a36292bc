"""Against whom a match counts, so that a second account cannot feed a rating."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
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


def count_match_in_pairs(winners: Sequence[Player], losers: Sequence[Player]) -> list[int]:
    """Note who met, and return the ids of those who are rated. The caller holds their locks.

    Giving up early costs whoever did, and is nothing to their partner or their opponents.
    """
    if quitters := [player.person.id for player in losers if gave_up_early(player)]:
        return quitters
    rated = []
    for ours, theirs in ((winners, losers), (losers, winners)):
        for me in (player.person.id for player in ours):
            counted = [_use_a_meeting(me, other.person.id, in_pairs=True) for other in theirs]
            if all(counted):
                rated.append(me)
    return rated


def _use_a_meeting(user_id: int, opponent_id: int, *, in_pairs: bool = False) -> bool:
    key = {"user_id": user_id, "opponent_id": opponent_id, "in_pairs": in_pairs}
    today, rivalry = timezone.localdate(), Rivalry.objects.filter(**key).first() or Rivalry(**key)
    so_far = rivalry.meetings_that_day if rivalry.last_day == today else 0
    if so_far >= RATED_MEETINGS_A_DAY:
        return False
    rivalry.last_day, rivalry.meetings_that_day = today, so_far + 1
    rivalry.save()
    return True
