"""The benchmark baseline's one table."""

from django.db import models

from games.scala40.deal import Deal
from games.scala40.match import Match, Mode, Terms
from games.scala40.notation import read_cards, read_meld, write_cards, write_table
from games.scala40.position import Played
from games.scala40.shuffle import Chance

TERMS = Terms(4, Mode.DEALS, 20)


class TextbookTable(models.Model):
    code = models.CharField(max_length=20, unique=True)
    state = models.JSONField()

    class Meta:
        app_label = "support"

    def __str__(self):
        return self.code


def to_json(match):
    deal = match.deal
    return {
        **{
            name: getattr(deal, name)
            for name in ("number", "dealer", "turn", "times_emptied", "history")
        },
        **{name: getattr(match, name) for name in ("points", "deals_won", "places")},
        "key": deal.chance.key,
        "hands": [write_cards(deal.hands[seat]) for seat in range(TERMS.seats)],
        "stock": write_cards(deal.stock),
        "pile": write_cards(deal.pile),
        "table": write_table(deal.table),
        "opened": sorted(deal.opened),
        "drawn": deal.drawn and str(deal.drawn),
    }


def from_json(state):
    deal = Deal(
        Chance(state["key"]),
        **{name: state[name] for name in ("number", "dealer", "turn", "times_emptied")},
        hands=dict(enumerate(map(read_cards, state["hands"]))),
        stock=read_cards(state["stock"]),
        pile=read_cards(state["pile"]),
        table=tuple(map(read_meld, state["table"])),
        opened=frozenset(state["opened"]),
        drawn=state["drawn"] and read_cards(state["drawn"])[0],
        history=tuple(Played(*played) for played in state["history"]),
    )
    return Match(TERMS, deal, *(tuple(state[name]) for name in ("points", "deals_won", "places")))
