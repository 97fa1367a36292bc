// The lesson's advice, with an outline around the next thing to tap.

import { cardIn, split } from "../cards.js";
import { byId, setText } from "../dom.js";

export function drawCoach(turn) {
  const coaching = turn.preview?.coaching;
  if (coaching) setText(byId("coach"), coaching.advice);
  // Between one preview and the next the last advice stays, so that the felt does not jump.
  if (coaching || !turn.isMine) byId("coach").hidden = !coaching;
  for (const old of document.querySelectorAll("[data-suggested]")) delete old.dataset.suggested;
  for (const target of coaching ? targets(coaching.step, turn) : []) target.dataset.suggested = "";
}

function targets(step, turn) {
  const [verb, ...words] = split(step);
  if (verb === "draw") return [byId("stock")];
  if (verb === "take") return [byId("pile")];
  const cards = (verb === "meld" ? words : words.slice(0, 1)).map(cardIn);
  const misplaced = turn.hand.held.filter((item) => item.selected !== cards.includes(item.card));
  if (misplaced.length) {
    return misplaced.map((item) => byId("hand").querySelector(`[data-card="${item.card}"]`));
  }
  if (verb === "meld") return [byId("lay")];
  return [verb === "discard" ? byId("discard") : byId("melds").children[words[1] - 1]];
}
