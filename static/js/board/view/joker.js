// @ts-check

import { cardElement, declaredBy, split } from "../../cards.js";
import { element } from "../../dom.js";
import { part } from "../parts.js";

/**
 * Ask which of these steps is meant. Resolves with it, or with "" if the player backs out.
 * @type {(dialog: HTMLDialogElement, steps: string[], suggested?: string) => Promise<string>}
 */
export function chooseJoker(dialog, steps, suggested) {
  const options = steps.map((step) => {
    const faces = split(step).map(declaredBy).filter(Boolean);
    return element(
      "button",
      { class: "button", value: step, "data-suggested": step === suggested },
      ...faces.map(cardElement),
    );
  });
  part(dialog, "joker-options").replaceChildren(...options);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
