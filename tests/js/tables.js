// States and turns for the model's tests, and the catalogue's functions in English.

import { Turn } from "../../static/js/board/model/turn.js";

Object.assign(globalThis, {
  gettext: (text) => text,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  interpolate: (pattern, values) => pattern.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
});

export function player(name, changes = {}) {
  const score = { points: 0, deals_won: 0, place: null, left: null };
  return {
    name,
    username: name,
    bot: false,
    guest: false,
    cards: 13,
    opened: false,
    ...score,
    ...changes,
  };
}

/** Anna, who reads it, is to move against Bruno. */
export function state(changes = {}) {
  return {
    ...{ seq: 5, status: "playing", mode: "points", target: 101, bot_level: "medium" },
    ...{ players: [player("Anna"), player("Bruno")], you: 0, turn: 0, dealer: 1, deal: 1 },
    ...{ hand: "3S QH KH AH 9C", drawn: false, drawn_card: null, re_entry: null, clock: {} },
    ...{ table: [], pile: "6H", stock: 81, moves: [], last_turn: [], sheet: null },
    ...changes,
  };
}

export function preview(changes = {}) {
  return {
    ...{ hand: state().hand, table: [], pile: "6H", opened: false, complete: false },
    ...{ opening_points: 0, opening_needs: 40, melds: [], discards: [], places: {}, held: {} },
    ...changes,
  };
}

/** A turn whose server is `answer`, and what it has sent and been refused. */
export async function turnAt(now, answer = () => preview(), choose = async () => "") {
  const [sent, refusals] = [[], []];
  const turn = new Turn({
    async request(frame) {
      sent.push(frame);
      return answer(frame);
    },
    changed() {},
    refused: (message) => refusals.push(message),
    choose,
  });
  turn.receive(now);
  if (turn.isMine) await turn.act(async () => {});
  return { turn, sent, refusals };
}

export function select(turn, ...cards) {
  turn.hand.selectOnly(turn.hand.held.filter((item) => cards.includes(item.card)));
}
