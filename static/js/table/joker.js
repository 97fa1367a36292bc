import { cardElement, declaredBy, split } from "../cards.js";
import { byId, element } from "../dom.js";

/** Ask which of these steps is meant. Resolves with it, or with "" if the player backs out. */
export function chooseJoker(steps, suggested) {
  const dialog = byId("joker");
  const options = steps.map((step) => {
    const faces = split(step).map(declaredBy).filter(Boolean);
    return element(
      "button",
      { class: "button", value: step, "data-suggested": step === suggested },
      ...faces.map(cardElement),
    );
  });
  byId("joker-options").replaceChildren(...options);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
