// The form for a new table offers only the choices that go together.

import { byId } from "./dom.js";
import { keepPairsAtFour, offerTheTargets } from "./terms.js";

function offerOnlyWhatFits() {
  const { seats, bots } = form.elements;
  offerTheTargets(form);
  byId("bot-level").hidden = bots.value === "0";
  for (const input of bots) input.disabled = Number(input.value) >= Number(seats.value);
  if (Number(bots.value) >= Number(seats.value)) bots.value = Number(seats.value) - 1;
  offerTheClocks();
}

/** No clock comes first wherever it may be had, until the player chooses for themselves. */
function offerTheClocks() {
  const { seats, bots, clock, private: privacy, meets_at: meetsAt } = form.elements;
  const isAlone = Number(bots.value) === Number(seats.value) - 1;
  const none = clock.querySelector("[value=none]");
  none.disabled = !(privacy.checked || isAlone);
  if (none.disabled && none.selected) clock.value = "normal";
  else if (!none.disabled && !hasChosenAClock) none.selected = true;
  meetsAt.disabled = byId("appointment").hidden = !privacy.checked || isAlone;
}

const form = byId("new-table");
// A form that comes back with an error holds their choice already.
let hasChosenAClock = form.querySelector(".errorlist") !== null;
form.elements.clock.addEventListener("change", () => {
  hasChosenAClock = true;
});
keepPairsAtFour(form);
offerOnlyWhatFits();
form.addEventListener("change", offerOnlyWhatFits);
