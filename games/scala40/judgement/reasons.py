"""Why one move is better than another, as something that a player could have counted."""

from collections.abc import Iterator

from ..bots.reading import PARTNERS
from ..cards import JOKER, Card, hand_points
from ..findings import Facts, Mark, Why
from ..position import Position
from .judge import Judge
from .options import Option

Reason = tuple[Why, Facts]

_NEAR_TO_CLOSING = 4
_MANY_POINTS = 15


def reason(coach: Judge, mark: Mark, played: Option, better: Option) -> Reason:
    """The first that is true, so the plainest come first."""
    return next(_reasons(coach, mark, played, better))


def why_wait_to_open(position: Position) -> Why:
    return Why.WAITING_BY_POINTS if position.is_for_points else Why.WAITING_BY_DEALS


def is_partner_near_closing(position: Position) -> bool:
    """And nearer than either opponent, to whom a new place on the table is open as well."""
    partner, rivals = position.partner, position.others[::2]
    if partner is None or partner.cards > _NEAR_TO_CLOSING:
        return False
    return all(partner.cards < rival.cards for rival in rivals)


def _reasons(coach: Judge, mark: Mark, played: Option, better: Option) -> Iterator[Reason]:
    position = coach.surroundings.position
    if is_partner_near_closing(position) and better.felt.accepts & ~played.felt.accepts:
        yield Why.PLACES_FOR_THE_PARTNER, {}
    if mark is Mark.OPENING or (mark is Mark.TAKE_TO_OPEN and position.is_for_points):
        yield Why.UNOPENED, {}
    if played.opened and not better.opened:
        yield why_wait_to_open(position), {}
    if mark is Mark.SWAP:
        card = next(meld.declared for meld in position.table if meld.declared in played.hand)
        yield Why.FREES_A_JOKER, {"card": str(card)}
    if mark in (Mark.TAKE, Mark.TAKE_TO_OPEN) and len(better.hand) < len(played.hand):
        yield Why.TAKES_AND_SHEDS, {"card": str(position.pile[-1])}
    if len(played.hand) == played.prospects.loose == 2 < len(better.hand):
        yield Why.TWO_CARDS, {}
    if better.hand.count(JOKER) > played.hand.count(JOKER):
        yield Why.JOKER_IN_HAND, {}
    if mark is Mark.DISCARD:
        yield from _about_the_discard(coach, played, better)
    shed = hand_points(played.hand) - hand_points(better.hand)
    if mark in (Mark.LAY, Mark.ATTACH) or shed >= _MANY_POINTS:
        yield from _about_points(coach, played, better, if_in_danger=True)
    yield from _about_outs(played, better)
    places = coach.surroundings.unseen.among(played.felt.accepts & ~better.felt.accepts)
    if places and len(better.hand) >= len(played.hand):
        yield Why.GIVES_PLACES, {"count": places}
    yield from _about_points(coach, played, better, if_in_danger=False)
    yield Why.IN_THE_LONG_RUN, {}


def _about_the_discard(coach: Judge, played: Option, better: Option) -> Iterator[Reason]:
    card, other, seen = played.discard, better.discard, coach.surroundings
    assert card
    assert other
    if played.prospects.loose > better.prospects.loose:
        yield Why.BREAKS_A_MELD, {"card": str(card)}
    # Would the same hand have been good enough, had the safer card gone in place of this one?
    own, safer, best = coach.weigh([played, played._replace(discard=other), better]).values
    if seen.reading.feeds(card) <= seen.reading.feeds(other) or safer - own < (best - own) / 2:
        return
    if kept := [taken for taken in _known_to_be_held(coach) if taken in PARTNERS.get(card, ())]:
        yield Why.FEEDS_A_TAKER, {"card": str(card), "other": str(kept[-1])}
    cards: Facts = {"card": str(card), "other": str(other)}
    for turn in reversed(seen.next_players_turns):
        if turn.thrown and turn.thrown.rank == other.rank:
            yield Why.FEEDS_WHEN_ONE_WAS_SAFE, cards | {"thrown": str(turn.thrown)}
    yield Why.FEEDS, cards


def _known_to_be_held(coach: Judge) -> list[Card]:
    held: list[Card] = []
    for turn in coach.surroundings.next_players_turns:
        held += [turn.taken] if turn.taken else []
        held = [card for card in held if card not in (*turn.played, turn.thrown)]
    return held


def _about_outs(played: Option, better: Option) -> Iterator[Reason]:
    had, could = played.prospects, better.prospects
    if could.closing > had.closing:
        yield Why.OUTS_TO_CLOSE, {"count": had.closing, "better": could.closing}
    if not better.opened and could.opening > had.opening:
        yield Why.OUTS_TO_OPEN, {"count": had.opening, "better": could.opening}
    if could.loose <= had.loose and could.shedding_one > had.shedding_one:
        yield Why.OUTS, {"count": had.shedding_one, "better": could.shedding_one}


def _about_points(
    coach: Judge, played: Option, better: Option, *, if_in_danger: bool
) -> Iterator[Reason]:
    points: Facts = {"count": hand_points(played.hand), "better": hand_points(better.hand)}
    if not played.opened or hand_points(better.hand) >= hand_points(played.hand):
        return
    rivals = coach.surroundings.reading.rivals
    cards, seat = min((other.cards, seat) for seat, other in rivals.items())
    if cards <= _NEAR_TO_CLOSING:
        yield Why.POINTS_IN_DANGER, points | {"cards": cards, "seat": seat}
    if not if_in_danger:
        yield Why.POINTS, points
