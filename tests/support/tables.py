"""Tables as pure values, for tests that need no database."""

from dataclasses import replace

from games.scala40.bots.medium import choose_move
from games.scala40.match import Mode, Terms
from games.scala40.notation import read_cards, read_meld
from games.scala40.shuffle import digest
from games.table.autoplay import computers_move, due_event, thought_out_move
from games.table.clock import next_due
from games.table.reducer import apply
from games.table.state import Event, Kind, Person, Setup, TableState


def people(count, bots=0):
    return [Person(n, f"p{n}", is_bot=n > count - bots) for n in range(1, count + 1)]


def waiting(
    seats=2, *, bots=0, mode="deals", target=1, seed="seed", seated=None, rules=(), **setup
):
    terms = Terms(seats, Mode(mode), target, frozenset(rules), setup.pop("pairs", False))
    setup = {"turn_seconds": 45, "bank_seconds": 60, "waits_until": 100} | setup
    state = TableState(Setup("code", terms, seed, **setup))
    for person in people(seats, bots)[:seated]:
        state = apply(state, Event(Kind.SIT, 0, person))
    return state


def playing(seats=2, *, cut="cut", **options):
    state = waiting(seats, **options)
    for player in state.players:
        if not player.person.is_bot:
            state = apply(state, Event(Kind.READY, 0, player.person, digest(cut)))
    return state


def rigged(state, *, hand, table=(), opened=True, drawn=True):
    """The same table, with these cards in front of the player to move."""
    deal, cards = state.match.deal, read_cards(hand)
    deal = replace(
        deal,
        hands={**deal.hands, deal.turn: cards},
        table=tuple(map(read_meld, table)),
        opened=frozenset({deal.turn} if opened else ()),
        drawn=cards[-1] if drawn else None,
    )
    return replace(state, match=replace(state.match, deal=deal))


def act(state, kind, *, at=0, seat=None, text=""):
    person = state.players[state.turn if seat is None else seat].person
    return apply(state, Event(kind, at, person, text))


def move(state, text=None, *, at=0):
    return act(
        state, Kind.MOVE, at=at, text=text or choose_move(state.match.deal.position(state.turn))
    )


def whole_turn(state, *, at=0):
    seat, deal = state.turn, state.match.deal.number
    while state.turn == seat and state.match.deal.number == deal:
        state = move(state, at=at)
    return state


def due(state):
    return next_due(state, bot_pause=1)


def miss_turns(state, seat, turns):
    for _ in range(turns):
        while state.turn != seat:
            state = whole_turn(state, at=state.changed_at)
        state = let_it_fall_due(state)
    return state


def let_it_fall_due(state):
    coming = due(state)
    if coming.kind is Kind.MOVE:
        return apply(state, computers_move(state, coming.at, thought_out_move(state)))
    return apply(state, due_event(state, coming, coming.at))
