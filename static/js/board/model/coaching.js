// @ts-check
// The lesson's advice or a hint, and the next things to tap in following it.

import { cardIn, split } from "../../cards.js";

/**
 * @import {Turn} from "./turn.js"
 * @import {Coaching, Held} from "./types.js"
 * @typedef {{button?: string, cards?: Held[], meld?: number}} Targets
 */

/** @type {(turn: Turn) => Coaching | null} */
export const coachingFor = (turn) => turn.preview?.coaching ?? hinted(turn);

/**
 * A hint is for a whole turn, so a draft that has gone another way must be undone first.
 * @param {Turn} turn
 */
function hinted({ hint, steps }) {
  if (!hint) return null;
  const plan = hint.move.split("; ");
  if (steps.every((step, index) => step === plan[index])) {
    return steps.length < plan.length ? { step: plan[steps.length], advice: hint.why } : null;
  }
  return { step: "undo", advice: `${gettext("First press Undo.")} ${hint.why}` };
}

/** @type {(step: string, held: Held[]) => Targets} */
export function targetsFor(step, held) {
  const [verb, ...words] = split(step);
  if (verb === "undo") return { button: "undo" };
  if (verb === "draw") return { button: "stock" };
  if (verb === "take") return { button: "pile" };
  const wanted = (verb === "meld" ? words : words.slice(0, 1)).map(cardIn);
  const misplaced = [];
  for (const item of [...held].sort((a, b) => Number(b.selected) - Number(a.selected))) {
    const isWanted = wanted.includes(item.card);
    if (isWanted) wanted.splice(wanted.indexOf(item.card), 1);
    if (isWanted !== item.selected) misplaced.push(item);
  }
  if (misplaced.length) return { cards: misplaced };
  if (verb === "meld") return { button: "lay" };
  return verb === "discard" ? { button: "discard" } : { meld: Number(words[1]) };
}
