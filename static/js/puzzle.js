// @ts-check
// What a puzzle adds to an exercise: giving up, and an address that outlasts midnight.

import { part } from "./board/parts.js";

const dialog = /** @type {HTMLDialogElement} */ (part(document.body, "give-up"));

document.querySelector("#ask-to-give-up")?.addEventListener("click", () => dialog.showModal());

// Once they have begun, a reload must bring this puzzle back, even if today's is by then another.
for (const touch of ["pointerdown", "keydown"]) {
  const stayHere = () => history.replaceState(null, "", dialog.dataset.address);
  addEventListener(touch, stayHere, { once: true, capture: true });
}
