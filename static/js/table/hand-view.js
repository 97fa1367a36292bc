// The cards in the player's hand. Each keeps its button, and so its focus, while it is held.

import { cardElement, cardName } from "../cards.js";
import { byId, element, setAttributes } from "../dom.js";

const row = byId("hand");
const buttons = new Map();
let focusIndex = 0;

row.addEventListener("focusin", (event) => {
  focusIndex = [...row.children].indexOf(event.target);
  markTabStop();
});

export const itemOf = (button) => [...buttons].find(([, other]) => other === button)?.[0];

export function focusHand(index = focusIndex) {
  const last = row.children.length - 1;
  row.children[Math.max(0, Math.min(index, last))]?.focus();
}

/** `held` is the server's reason, for each card that may not be discarded. */
export function drawHand(items, held) {
  const focused = row.contains(document.activeElement) ? document.activeElement : null;
  for (const [item, button] of buttons) {
    if (items.includes(item)) continue;
    button.remove();
    buttons.delete(item);
  }
  items.forEach((item, index) => {
    if (!buttons.has(item)) {
      const attributes = { class: "held-card", "data-card": item.card };
      buttons.set(item, element("button", attributes, cardElement(item.card)));
    }
    const button = buttons.get(item);
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    describe(button, item, held[item.card]?.code === "discard_fits");
  });
  markTabStop();
  if (focused?.isConnected) focused.focus();
  else if (focused) focusHand();
}

function describe(button, item, isKept) {
  const notes = [
    cardName(item.card),
    item.fresh && gettext("just drawn"),
    isKept && gettext("cannot be discarded"),
  ];
  setAttributes(button, {
    "aria-label": notes.filter(Boolean).join(", "),
    "aria-pressed": String(item.selected),
    "data-fresh": item.fresh,
    "data-kept": isKept,
  });
}

function markTabStop() {
  const stop = Math.min(focusIndex, row.children.length - 1);
  for (const [index, button] of [...row.children].entries()) {
    button.tabIndex = index === stop ? 0 : -1;
  }
}
