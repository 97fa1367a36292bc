// @ts-check
// Dragging with a mouse or a finger: from the hand, the stock or the discard pile.

import { around } from "../parts.js";
import { airborne } from "../view/motion.js";

/**
 * @typedef {object} Drag
 * @property {HTMLElement} from
 * @property {Element} card
 * @property {PointerEvent} start
 * @property {number} farthest
 * @property {{element: HTMLElement, box: DOMRect}} [ghost]
 */

const LIFTS_AFTER_PX = 10;
// A finger that never gets this far was an unsteady tap, though the browser may not count it as one.
const SLIP_PX = 24;

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} hand
 * @param {object} listener
 * @param {(from: HTMLElement) => void} listener.started
 * @param {(from: HTMLElement, target: Element | null, x: number) => void} listener.ended A
 *   cancelled drag has no target.
 */
export function watchDrags(root, hand, { started, ended }) {
  /** @type {Drag | null} */
  let drag = null;
  let endedAt = Number.NEGATIVE_INFINITY;

  root.addEventListener("pointerdown", (event) => {
    endedAt = Number.NEGATIVE_INFINITY;
    const from = around(event.target, ".held-card, .stack");
    const card = from?.querySelector("playing-card");
    if (!from || !card || !event.isPrimary || event.button !== 0 || drag?.ghost) return;
    drag = { from, card, start: event, farthest: 0 };
  });

  addEventListener("pointermove", (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const [x, y] = [event.x - drag.start.x, event.y - drag.start.y];
    drag.farthest = Math.max(drag.farthest, Math.hypot(x, y));
    if (!drag.ghost) {
      if (drag.farthest < LIFTS_AFTER_PX) return;
      const box = drag.card.getBoundingClientRect();
      drag.ghost = { element: airborne(String(drag.card.getAttribute("face")), box.width), box };
      drag.from.dataset.dragged = "";
      started(drag.from);
    }
    const { element, box } = drag.ghost;
    element.style.transform = `translate(${box.x + x}px, ${box.y + y}px)`;
    markGap(hand, gapAt(hand, document.elementFromPoint(event.x, event.y), event.x));
  });

  /** @param {PointerEvent} event */
  const finish = (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const { from, ghost, farthest } = drag;
    drag = null;
    if (!ghost) return;
    ghost.element.remove();
    delete from.dataset.dragged;
    markGap(hand, null);
    const isLifted = event.type === "pointerup";
    const isDrop = isLifted && farthest >= SLIP_PX;
    ended(from, isDrop ? document.elementFromPoint(event.x, event.y) : null, event.x);
    if (isLifted && !isDrop) from.click();
    endedAt = event.timeStamp;
  };
  addEventListener("pointerup", finish);
  addEventListener("pointercancel", finish);

  // The browser may follow a drag with a click of its own.
  addEventListener("click", (event) => event.timeStamp - endedAt < 50 && event.stopPropagation(), {
    capture: true,
  });
}

/**
 * The held card that a card dropped here would go before; null for the end of the hand.
 * @type {(hand: HTMLElement, target: Element | null, x: number) => Element | null}
 */
export function gapAt(hand, target, x) {
  const card = around(target, ".held-card");
  if (!card) {
    const first = hand.firstElementChild;
    return target === hand && first && x < first.getBoundingClientRect().left ? first : null;
  }
  const { left, width } = card.getBoundingClientRect();
  return x < left + width / 2 ? card : card.nextElementSibling;
}

/** @type {(hand: HTMLElement, before: Element | null) => void} */
function markGap(hand, before) {
  for (const card of hand.children) card.toggleAttribute("data-drop-beside", card === before);
}
