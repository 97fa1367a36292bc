"""What lists of tables show of each one, which is kept in rows beside its log."""

from games.table.state import TableState


def seat_rows(state: TableState) -> list[dict[str, int | str | None]]:
    """The table's `Seat` rows, as its state has them."""
    match = state.match
    return [
        {
            "user_id": player.person.id,
            "position": seat,
            "place": match.places[seat] if match and not state.void else None,
            "points": match.points[seat] if match else 0,
            "deals_won": match.deals_won[seat] if match else 0,
            "deals_played": match.deals_played(seat) if match else 0,
            "came": player.came,
            "left_by": player.left_by or "",
        }
        for seat, player in enumerate(state.players)
    ]


def is_changed(before: TableState, after: TableState) -> bool:
    """Whether pages that list this table, rather than show it, are now out of date."""
    return _listed(before) != _listed(after)


def _listed(state: TableState) -> tuple[object, ...]:
    match, people = state.match, [(p.person.id, p.came, p.left_by) for p in state.players]
    scores = match and (match.places, match.points, len(match.finished_deals))
    return state.status, state.void, people, scores
