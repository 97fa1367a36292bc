// The form for a new table offers only the choices that go together.

import { byId } from "./dom.js";

function offerOnlyWhatFits() {
  const { mode, seats, bots, target } = form.elements;
  for (const input of target) {
    input.parentElement.hidden = input.parentElement.dataset.mode !== mode.value;
  }
  const offered = [...target].filter((input) => !input.parentElement.hidden);
  if (offered.length && !offered.some((input) => input.checked)) offered[0].checked = true;
  byId("bot-level").hidden = bots.value === "0";
  for (const input of bots) input.disabled = Number(input.value) >= Number(seats.value);
  if (Number(bots.value) >= Number(seats.value)) bots.value = Number(seats.value) - 1;
}

const form = byId("new-table");
offerOnlyWhatFits();
form.addEventListener("change", offerOnlyWhatFits);
