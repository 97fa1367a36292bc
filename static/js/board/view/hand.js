// @ts-check
// The cards in the player's hand. Each keeps its button, and so its focus, while it is held.

import { cardElement, cardName } from "../../cards.js";
import { element, setAttributes } from "../../dom.js";
import { all } from "../parts.js";

/** @import {Held, Preview} from "../model/types.js" */

export class HandView {
  /** @type {Map<Held, HTMLElement>} */
  buttons = new Map();
  #focusIndex = 0;
  row;

  /** @param {HTMLElement} row */
  constructor(row) {
    this.row = row;
    row.addEventListener("focusin", ({ target }) => {
      this.#focusIndex = this.#inOrder.indexOf(/** @type {HTMLElement} */ (target));
      this.#markTabStop();
    });
  }

  get #inOrder() {
    return all(this.row, ".held-card");
  }

  /** @param {EventTarget | null} button */
  itemOf(button) {
    return [...this.buttons].find(([, other]) => other === button)?.[0];
  }

  focus(index = this.#focusIndex) {
    this.#inOrder[Math.max(0, Math.min(index, this.buttons.size - 1))]?.focus();
  }

  /** @type {(items: Held[], held: Preview["held"]) => void} */
  draw(items, held) {
    const { row, buttons } = this;
    const focused = this.#inOrder.find((button) => button === document.activeElement);
    for (const [item, button] of buttons) {
      if (items.includes(item)) continue;
      button.remove();
      buttons.delete(item);
    }
    items.forEach((item, index) => {
      const attributes = { class: "held-card", "data-card": item.card };
      const button = buttons.get(item) ?? element("button", attributes, cardElement(item.card));
      buttons.set(item, button);
      if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
      describe(button, item, held[item.card]?.code === "discard_fits");
    });
    this.#markTabStop();
    if (focused?.isConnected) focused.focus();
    else if (focused) this.focus();
  }

  #markTabStop() {
    const stop = Math.min(this.#focusIndex, this.buttons.size - 1);
    for (const [index, button] of this.#inOrder.entries()) {
      button.tabIndex = index === stop ? 0 : -1;
    }
  }
}

/** @type {(button: HTMLElement, item: Held, isKept: boolean) => void} */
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
