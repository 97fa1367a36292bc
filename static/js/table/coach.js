// The lesson's advice or a hint, with an outline around the next thing to tap.

import { cardIn, split } from "../cards.js";
import { byId, setText } from "../dom.js";

export function drawCoach(turn) {
  const coaching = turn.preview?.coaching ?? hinted(turn);
  if (coaching) setText(byId("coach"), coaching.advice);
  // Between one preview and the next the last advice stays, so that the felt does not jump.
  const isLesson = "lesson" in byId("board").dataset;
  if (coaching || !turn.isMine || !isLesson) byId("coach").hidden = !coaching;
  for (const old of document.querySelectorAll("[data-suggested]")) delete old.dataset.suggested;
  for (const target of coaching ? targets(coaching.step, turn) : []) target.dataset.suggested = "";
}

/** A hint guides for as long as the draft follows it. */
function hinted({ hint, steps }) {
  const plan = hint?.move.split("; ") ?? [];
  const isOnTrack =
    steps.length < plan.length && steps.every((step, index) => step === plan[index]);
  return isOnTrack ? { step: plan[steps.length], advice: hint.why } : null;
}

function targets(step, turn) {
  const [verb, ...words] = split(step);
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
