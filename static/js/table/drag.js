// Dragging with a mouse or a finger: from the hand, the stock or the discard pile.

import { byId } from "../dom.js";
import { airborne } from "./motion.js";

const LIFTS_AFTER_PX = 10;
// A finger that never gets this far was an unsteady tap, though the browser may not count it as one.
const SLIP_PX = 24;

/** Calls `started(source)`, then `ended(source, target, x)`; a cancelled drag has no target. */
export function watchDrags({ started, ended }) {
  let drag = null;
  let endedAt = Number.NEGATIVE_INFINITY;

  byId("board").addEventListener("pointerdown", (event) => {
    endedAt = Number.NEGATIVE_INFINITY;
    const source = event.target.closest(".held-card, .stack");
    const card = source?.querySelector("playing-card");
    if (!card || !event.isPrimary || event.button !== 0 || drag?.ghost) return;
    drag = {
      source,
      card,
      pointer: event.pointerId,
      x: event.x,
      y: event.y,
      ghost: null,
      farthest: 0,
    };
  });

  addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    drag.farthest = Math.max(drag.farthest, Math.hypot(event.x - drag.x, event.y - drag.y));
    if (!drag.ghost) {
      if (drag.farthest < LIFTS_AFTER_PX) return;
      drag.box = drag.card.getBoundingClientRect();
      drag.ghost = airborne(drag.card.getAttribute("face"), drag.box.width);
      drag.source.dataset.dragged = "";
      started(drag.source);
    }
    const [x, y] = [drag.box.x + event.x - drag.x, drag.box.y + event.y - drag.y];
    drag.ghost.style.transform = `translate(${x}px, ${y}px)`;
    markGap(gapAt(document.elementFromPoint(event.x, event.y), event.x));
  });

  const finish = (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const { source, ghost, farthest } = drag;
    drag = null;
    if (!ghost) return;
    ghost.remove();
    delete source.dataset.dragged;
    markGap(null);
    const isLifted = event.type === "pointerup";
    const isDrop = isLifted && farthest >= SLIP_PX;
    ended(source, isDrop ? document.elementFromPoint(event.x, event.y) : null, event.x);
    if (isLifted && !isDrop) source.click();
    endedAt = event.timeStamp;
  };
  addEventListener("pointerup", finish);
  addEventListener("pointercancel", finish);

  // The browser may follow a drag with a click of its own.
  const ignoreEcho = (event) => event.timeStamp - endedAt < 50 && event.stopPropagation();
  addEventListener("click", ignoreEcho, { capture: true });
}

/** The held card that a card dropped here would go before; null for the end of the hand. */
export function gapAt(target, x) {
  const card = target?.closest(".held-card");
  if (!card) {
    const first = byId("hand").firstElementChild;
    return target === byId("hand") && x < first.getBoundingClientRect().left ? first : null;
  }
  const { left, width } = card.getBoundingClientRect();
  return x < left + width / 2 ? card : card.nextElementSibling;
}

function markGap(before) {
  for (const card of byId("hand").children) {
    card.toggleAttribute("data-drop-beside", card === before);
  }
}
