// Moves, times and departures in a player's words.

import { split } from "../cards.js";
import { fill } from "../dom.js";
import { isLesson } from "./coach.js";

/** `write` turns a card into text: its symbol for the eye, or its name for the ear. */
export function describeMove(move, write, patterns = ofAnother()) {
  const steps = move.split("; ").map((step) => {
    const [verb, ...words] = split(step);
    const cards = verb === "meld" ? words : words.slice(0, 1);
    return fill(patterns[verb], { cards: cards.map(write).join(" ") });
  });
  return steps.join(", ");
}

/** Who, and what they did. The lesson's pupil has no name, and is spoken to. */
export function tellMove({ players, you }, seat, move, write) {
  if (!isLesson || seat !== you) return [players[seat].name, describeMove(move, write)];
  const told = describeMove(move, write, ofThePupil());
  return ["", told[0].toUpperCase() + told.slice(1)];
}

function ofThePupil() {
  return {
    draw: gettext("you draw"),
    take: gettext("you take %(cards)s"),
    meld: gettext("you lay %(cards)s"),
    attach: gettext("you attach %(cards)s"),
    swap: gettext("you swap %(cards)s for the joker"),
    discard: gettext("you discard %(cards)s"),
  };
}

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

/** How a player left the match early, if they did. */
export const departure = ({ left }) =>
  ({ resign: gettext("resigned"), forfeit: gettext("forfeited") })[left];
