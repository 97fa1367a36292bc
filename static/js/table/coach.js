// The lesson's advice or a hint, with an outline around the next thing to tap.

import { cardIn, split } from "../cards.js";
import { byId, setText } from "../dom.js";

export const isLesson = "lesson" in byId("board").dataset;

export function drawCoach(turn) {
  const coaching = coachingFor(turn);
  if (coaching) setText(byId("coach"), coaching.advice);
  // Between one preview and the next the last advice stays, so that the felt does not jump.
  if (coaching || !turn.isMine || !isLesson) byId("coach").hidden = !coaching;
  for (const old of document.querySelectorAll("[data-suggested]")) delete old.dataset.suggested;
  for (const target of coaching ? targets(coaching.step, turn) : []) target.dataset.suggested = "";
}

export const coachingFor = (turn) => turn.preview?.coaching ?? hinted(turn);

/** A hint is for a whole turn, so a draft that has gone another way must be undone first. */
function hinted({ hint, steps }) {
  const plan = hint?.move.split("; ") ?? [];
  if (steps.every((step, index) => step === plan[index])) {
    return steps.length < plan.length ? { step: plan[steps.length], advice: hint.why } : null;
  }
  return hint && { step: "undo", advice: `${gettext("First press Undo.")} ${hint.why}` };
}

function targets(step, turn) {
  const [verb, ...words] = split(step);
  if (verb === "undo") return [byId("undo")];
  if (verb === "draw") return [byId("stock")];
  if (verb === "take") return [byId("pile")];
  const cards = (verb === "meld" ? words : words.slice(0, 1)).map(cardIn);
  const misplaced = [];
  const hand = [...turn.hand.held].sort((a, b) => b.selected - a.selected);
  for (const item of hand) {
    const isWanted = cards.includes(item.card);
    if (isWanted) cards.splice(cards.indexOf(item.card), 1);
    if (isWanted !== item.selected)
      misplaced.push(byId("hand").children[turn.hand.held.indexOf(item)]);
  }
  if (misplaced.length) return misplaced;
  if (verb === "meld") return [byId("lay")];
  return [verb === "discard" ? byId("discard") : byId("melds").children[words[1] - 1]];
}
