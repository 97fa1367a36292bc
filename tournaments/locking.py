"""Whatever changes a tournament holds its row, so no two changes cross."""

from .models import Tournament


def locked(tournament_id: int) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
