// @ts-check
// The player's own arrangement of their cards: order, selection, and which one is new.

import { JOKER, RANKS, rankOf, suitOf } from "../../cards.js";

/** @import {Held} from "./types.js" */

// Colours alternate, which keeps neighbouring suits apart.
const SUITS = ["H", "C", "D", "S"];
/** @param {string} card */
const suitIndex = (card) => (card === JOKER ? SUITS.length : SUITS.indexOf(suitOf(card)));
/** @param {string} card */
const rankIndex = (card) => (card === JOKER ? RANKS.length : RANKS.indexOf(rankOf(card)));
/** @type {Record<string, (a: string, b: string) => number>} */
const ORDERS = {
  suit: (a, b) => suitIndex(a) - suitIndex(b) || rankIndex(a) - rankIndex(b),
  rank: (a, b) => rankIndex(a) - rankIndex(b) || suitIndex(a) - suitIndex(b),
};

/** @type {(cards: string[], card: string) => number} */
const copies = (cards, card) => cards.filter((other) => other === card).length;
/** @type {(card: string) => Held} */
const hold = (card) => ({ card, selected: false, inDraft: false, fresh: false });

export class Hand {
  // A card played in the draft keeps its place here, so that undoing puts it back there.
  /** @type {Held[]} */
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

  /**
   * Start a deal in the order remembered for it, or else sorted.
   * @param {string[]} cards
   * @param {string[] | null} remembered
   */
  deal(cards, remembered) {
    this.#all = (remembered ?? [...cards].sort(ORDERS[this.#sortedBy])).map(hold);
  }

  /**
   * @param {string[]} owned The hand on the server.
   * @param {string[]} left What the draft leaves of it.
   * @param {string | null} drawn
   */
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

  /** @type {(card: string, owned: number, left: number) => void} */
  #updateCopies(card, owned, left) {
    const wanted = Math.max(owned, left);
    // Of two equal cards, the one that leaves is the one that the player picked.
    const leaving = (/** @type {Held} */ item) => (item.inDraft ? 2 : 0) + (item.selected ? 1 : 0);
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

  /** @param {Held[]} items */
  selectOnly(items) {
    for (const item of this.#all) item.selected = items.includes(item);
  }

  /**
   * Put a card before another, or last if there is no other.
   * @param {Held} item
   * @param {Held} [before]
   */
  move(item, before) {
    if (item === before || !this.#all.includes(item)) return;
    const rest = this.#all.filter((other) => other !== item);
    rest.splice(before && rest.includes(before) ? rest.indexOf(before) : rest.length, 0, item);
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
