// Playing without a pointer. The menu lists these keys.

import { byId } from "../dom.js";
import { showRefusal } from "./alerts.js";
import { focusHand, itemOf } from "./hand-view.js";

const PRESSES = { d: "stock", t: "pile", l: "lay", u: "undo", s: "sort" };
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };

export function watchKeyboard(turn) {
  addEventListener("keydown", (event) => {
    const isElsewhere = event.target.closest("input, dialog") || turn.state?.status !== "playing";
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (event.key in ARROWS && event.target.matches(".held-card")) alongTheHand(turn, event);
    else if (event.repeat) return;
    else if (key in PRESSES) byId(PRESSES[key]).click();
    else if (key === "x") byId("discard").focus();
    else if (key === "h") focusHand();
    else if (key === "a") focusNextLitMeld();
    else return;
    event.preventDefault();
  });

  // A click with no pointer behind it came from Enter or Space; the next card is in the hand.
  byId("board").addEventListener("click", (event) => {
    const endsAStep = event.target.closest(".meld, .stack, #lay, #discard, #close-sheet");
    if (event.detail === 0 && endsAStep) focusHand();
  });
}

function alongTheHand(turn, event) {
  const { held } = turn.hand;
  const item = itemOf(event.target);
  const from = held.indexOf(item);
  const to = Math.max(0, Math.min(from + ARROWS[event.key], held.length - 1));
  if (!event.shiftKey) return focusHand(to);
  turn.hand.move(item, held[to > from ? to + 1 : to]);
  turn.rearranged();
}

function focusNextLitMeld() {
  const lit = [...document.querySelectorAll(".meld[data-lit]")];
  if (lit.length) lit[(lit.indexOf(document.activeElement) + 1) % lit.length].focus();
  else showRefusal(gettext("No meld accepts the selected card."));
}
