"""What an entrant can still get from an event that has not ended."""

from portal.accounts.models import User
from portal.wallet.selectors import Stake
from tournaments.formats import knockout
from tournaments.models import Entry, Tournament
from tournaments.progress import Progress, progress_of


def is_prize_in_reach(progress: Progress, entrant: int) -> bool:
    """For someone who is out before the end, supposing that the other tables are played."""
    row = progress.standing_of[entrant]
    prizes = progress.tournament.prize_table(len(progress.entries))
    may_win = row.has_played and entrant not in progress.event.disqualified
    place = knockout.best_place_left(progress.bracket, row) if progress.bracket else row.place
    return may_win and place <= len(prizes)


def stakes_of(user: User) -> list[Stake]:
    entries = Entry.objects.filter(
        user=user, left_by="", tournament__ended_at=None, tournament__buy_in__gt=0
    )
    return [
        Stake(entry.tournament.name, entry.tournament.buy_in)
        for entry in entries.select_related("tournament")
        if _could_come_back(entry)
    ]


def _could_come_back(entry: Entry) -> bool:
    event = entry.tournament
    if event.status == Tournament.Status.OPEN or not event.has_a_bracket:
        return True
    progress = progress_of(event)
    return entry.entrant in progress.still_in or is_prize_in_reach(progress, entry.entrant)
