// @ts-check
// Playing without a pointer. The menu lists these keys.

import { all, around, part } from "../parts.js";

/**
 * @import {Held} from "../model/types.js"
 * @import {Controls} from "../mount.js"
 */

/** @type {Record<string, string>} */
const PRESSES = { d: "stock", t: "pile", l: "lay", u: "undo", s: "sort" };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };

/** @param {Controls} controls */
export function watchKeyboard(controls) {
  const { root, turn, hand } = controls;
  /** @param {{focus: () => void}} target The score sheet may be hiding it. */
  const goTo = (target) => {
    if (turn.isSeated) controls.attend();
    target.focus();
  };
  addEventListener("keydown", (event) => {
    const isElsewhere = around(event.target, "input, dialog") || turn.state?.status !== "playing";
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, item] = [event.key.toLowerCase(), hand.itemOf(event.target)];
    if (event.key in ARROWS && item) alongTheHand(controls, item, event);
    else if (event.repeat) return;
    else if (key in PRESSES) part(root, PRESSES[key]).click();
    else if (key === "x") goTo(part(root, "discard"));
    else if (key === "h") goTo(hand);
    else if (key === "a") focusNextLitMeld(controls);
    else return;
    event.preventDefault();
  });

  // A click with no pointer behind it came from Enter or Space; the next card is in the hand.
  root.addEventListener("click", (event) => {
    const endsAStep = around(event.target, ".meld, .stack, #lay, #discard, #close-sheet");
    if (event.detail === 0 && endsAStep) hand.focus();
  });
}

/** @type {(controls: Controls, item: Held, event: KeyboardEvent) => void} */
function alongTheHand({ turn, hand }, item, event) {
  const { held } = turn.hand;
  const from = held.indexOf(item);
  const to = Math.max(0, Math.min(from + ARROWS[event.key], held.length - 1));
  if (!event.shiftKey) return hand.focus(to);
  turn.hand.move(item, held[to > from ? to + 1 : to]);
  turn.rearranged();
}

/** @param {Controls} controls */
function focusNextLitMeld({ root, source }) {
  const lit = all(root, ".meld[data-lit]");
  const next = lit.findIndex((meld) => meld.matches(":focus")) + 1;
  if (lit.length) lit[next % lit.length].focus();
  else source.refused?.(gettext("No meld accepts the selected card."));
}
