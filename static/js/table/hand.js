// The player's own arrangement of their cards: order, selection, and which one is new.

import { JOKER, RANKS, rankOf, suitOf } from "../cards.js";

// Colours alternate, which keeps neighbouring suits apart.
const SUITS = ["H", "C", "D", "S"];
const suitIndex = (card) => (card === JOKER ? SUITS.length : SUITS.indexOf(suitOf(card)));
const rankIndex = (card) => (card === JOKER ? RANKS.length : RANKS.indexOf(rankOf(card)));
const ORDERS = {
  suit: (a, b) => suitIndex(a) - suitIndex(b) || rankIndex(a) - rankIndex(b),
  rank: (a, b) => rankIndex(a) - rankIndex(b) || suitIndex(a) - suitIndex(b),
};

const copies = (cards, card) => cards.filter((other) => other === card).length;
const hold = (card) => ({ card, selected: false, inDraft: false, fresh: false });

export class Hand {
  // A card played in the draft keeps its place here, so that undoing puts it back there.
  #all = [];
  #sortedBy = "suit";

  get held() {
    return this.#all.filter((item) => !item.inDraft);
  }

  get selected() {
    return this.held.filter((item) => item.selected);
  }

  get order() {
    return this.#all.map((item) => item.card);
  }

  /** Start a deal in the order remembered for it, or else sorted. */
  deal(cards, remembered) {
    this.#all = (remembered ?? [...cards].sort(ORDERS[this.#sortedBy])).map(hold);
  }

  /** `owned` is the hand on the server, and `left` what the draft leaves of it. */
  update(owned, left, drawn) {
    for (const card of new Set([...this.order, ...owned, ...left])) {
      this.#updateCopies(card, copies(owned, card), copies(left, card));
    }
    if (drawn === null) for (const item of this.#all) item.fresh = false;
    else if (!this.#all.some((item) => item.fresh)) {
      const item = this.#all.findLast((other) => other.card === drawn);
      if (item) item.fresh = true;
    }
  }

  #updateCopies(card, owned, left) {
    const wanted = Math.max(owned, left);
    // Of two equal cards, the one that leaves is the one that the player picked.
    const leaving = (item) => 2 * item.inDraft + item.selected;
    const items = this.#all.filter((item) => item.card === card);
    items.sort((a, b) => leaving(a) - leaving(b));
    while (items.length < wanted) {
      const item = hold(card);
      items.unshift(item);
      this.#all.push(item);
    }
    items.forEach((item, index) => {
      item.inDraft = index >= left;
      item.selected &&= !item.inDraft;
    });
    const gone = items.slice(wanted);
    this.#all = this.#all.filter((item) => !gone.includes(item));
  }

  selectOnly(items) {
    for (const item of this.#all) item.selected = items.includes(item);
  }

  /** Put a card before another, or last if there is no other. */
  move(item, before) {
    if (item === before || !this.#all.includes(item)) return;
    const rest = this.#all.filter((other) => other !== item);
    rest.splice(rest.includes(before) ? rest.indexOf(before) : rest.length, 0, item);
    this.#all = rest;
  }

  /** Tidy by the current order; when the hand is already tidy, change to the other one. */
  sort() {
    const sorted = () => [...this.#all].sort((a, b) => ORDERS[this.#sortedBy](a.card, b.card));
    if (sorted().every((item, index) => item === this.#all[index])) {
      this.#sortedBy = this.#sortedBy === "suit" ? "rank" : "suit";
    }
    this.#all = sorted();
    return this.#sortedBy;
  }
}
