// Moves, times and departures in a player's words.

import { split } from "../cards.js";
import { fill } from "../dom.js";

/** `write` turns a card into text: its symbol for the eye, or its name for the ear. */
export function describeMove(move, write) {
  return move
    .split("; ")
    .map((step) => describeStep(step, write))
    .join(", ");
}

function describeStep(step, write) {
  const [verb, ...words] = split(step);
  const patterns = {
    draw: gettext("draws"),
    take: gettext("takes %(cards)s"),
    meld: gettext("lays %(cards)s"),
    attach: gettext("attaches %(cards)s"),
    swap: gettext("swaps %(cards)s for the joker"),
    discard: gettext("discards %(cards)s"),
  };
  const cards = verb === "meld" ? words : words.slice(0, 1);
  return fill(patterns[verb], { cards: cards.map(write).join(" ") });
}

export function minutesAndSeconds(seconds) {
  const whole = Math.ceil(Math.max(0, seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** How a player left the match early, if they did. */
export const departure = ({ left }) =>
  ({ resign: gettext("resigned"), forfeit: gettext("forfeited") })[left];
