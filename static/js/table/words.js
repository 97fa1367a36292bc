// Who did what, for the list of moves and for screen readers.

import { describeMove } from "../board/model/words.js";
import { byId } from "../dom.js";

export const isLesson = "lesson" in byId("board").dataset;

/** The lesson's pupil has no name, and is spoken to. */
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
