// Cards in the notation, in words, and as elements.

import { element, fill } from "./dom.js";

const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const JOKER = "X";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

export const split = (cards) => (cards ? cards.split(" ") : []);
export const suitOf = (card) => card.slice(-1);
export const rankOf = (card) => card.slice(0, -1);
export const isJoker = (face) => face.startsWith(JOKER);
export const declaredBy = (face) => (face.startsWith("X=") ? face.slice(2) : null);
/** The card that fills a place in a meld. */
export const cardIn = (face) => (isJoker(face) ? JOKER : face);

export function cardName(face) {
  if (face === JOKER) return gettext("joker");
  if (isJoker(face)) {
    return fill(gettext("joker as %(card)s"), { card: cardName(declaredBy(face)) });
  }
  const ranks = { A: gettext("ace"), J: gettext("jack"), Q: gettext("queen"), K: gettext("king") };
  const suits = {
    C: gettext("clubs"),
    D: gettext("diamonds"),
    H: gettext("hearts"),
    S: gettext("spades"),
  };
  const rank = ranks[rankOf(face)] ?? rankOf(face);
  return fill(gettext("%(rank)s of %(suit)s"), { rank, suit: suits[suitOf(face)] });
}

export function cardSymbol(face) {
  if (face === JOKER) return gettext("joker");
  if (isJoker(face)) return `${cardSymbol(JOKER)} (${cardSymbol(declaredBy(face))})`;
  // The selector asks phones for a letter-like suit rather than an emoji.
  return `${rankOf(face)}${SYMBOLS[suitOf(face)]}\ufe0e`;
}

export const cardElement = (face) => element("playing-card", { face });
export const cardRow = (cards) =>
  element("span", { class: "cards" }, ...split(cards).map(cardElement));
