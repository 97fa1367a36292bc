// @ts-check
// Moves and departures in a player's words.

import { split } from "../../cards.js";
import { fill } from "../../dom.js";

/**
 * @param {string} move
 * @param {(card: string) => string} write Its symbol for the eye, or its name for the ear.
 */
export function describeMove(move, write, patterns = ofAnother()) {
  const steps = move.split("; ").map((step) => {
    const [verb, ...words] = split(step);
    const cards = verb === "meld" ? words : words.slice(0, 1);
    return fill(patterns[verb], { cards: cards.map(write).join(" ") });
  });
  return steps.join(", ");
}

/** @returns {Record<string, string>} */
function ofAnother() {
  return {
    draw: gettext("draws"),
    take: gettext("takes %(cards)s"),
    meld: gettext("lays %(cards)s"),
    attach: gettext("attaches %(cards)s"),
    swap: gettext("swaps %(cards)s for the joker"),
    discard: gettext("discards %(cards)s"),
  };
}

/**
 * How a player left the match early, if they did.
 * @param {{left: string | null}} player
 */
export function departure({ left }) {
  if (!left) return null;
  return left === "resign" ? gettext("resigned") : gettext("forfeited");
}
