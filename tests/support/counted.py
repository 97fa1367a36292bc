"""Statistics: running their sweep to its end, and a second count that shares no code with it."""

from collections import Counter

from portal.stats import backlog


def count_everything():
    while backlog.look_through_all() or not backlog.count_for(60):
        pass


def counted_from(record):
    """By name, from a game record's text alone. Every deal is taken to be scored and played."""
    names = [player["name"] for player in record["players"]]
    counts, log = {name: Counter() for name in names}, iter(record["log"])
    for deal in record["deals"]:
        hands = {seat: hand.split() for seat, hand in enumerate(deal["hands"]) if hand}
        turns, opened_at = _play_out(deal, hands, log)
        closer = next((seat for seat, hand in hands.items() if not hand), None)
        is_double = "double_close" in record["rules"] and opened_at.get(closer) == turns[closer]
        for seat, hand in hands.items():
            points = sum(map(_worth, hand)) if seat in opened_at else 100
            counts[names[seat]].update(
                deals=1,
                closed=seat == closer,
                opened=seat in opened_at,
                turns_to_open=opened_at.get(seat, 0),
                points=points * (2 if is_double else 1),
                jokers=hand.count("X"),
            )
    for player in record["players"]:
        counts[player["name"]].update(won=player["place"] == 1)
    return counts


def _play_out(deal, hands, log):
    turns, opened_at = Counter(), {}
    stock, pile, times_emptied = len(deal["stock"].split()), 1, 0
    while all(hands.values()) and times_emptied < 3:
        entry = next(log)
        seat, move = entry["seat"], entry["move"]
        if move in ("reenter", "retire"):
            continue
        hands[seat] = entry["hand"].split()
        if move == "draw":
            stock -= 1
            continue
        turns[seat] += 1
        if "meld" in move:
            opened_at.setdefault(seat, turns[seat])
        pile += move.count("discard") - move.count("take")
        if not stock:
            stock, pile, times_emptied = pile - 1, 1, times_emptied + 1
    return turns, opened_at


def _worth(card):
    return 25 if card == "X" else int({"A": 11, "K": 10, "Q": 10, "J": 10}.get(card[0], card[:-1]))
