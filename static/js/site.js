// The little that ordinary pages need beyond htmx.

import "./cards.js";
import "./preferences.js";
import { byId } from "./dom.js";
import { followOnce } from "./follow.js";

customElements.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const time = this.querySelector("time");
      const style = time.hasAttribute("data-exact")
        ? { timeStyle: "medium" }
        : { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
      time.textContent = new Date(time.dateTime).toLocaleString(
        document.documentElement.lang,
        style,
      );
    }
  },
);

const goToMyTable = () => followOnce(document.querySelector("a[data-follow]"));

function offerOnlyWhatFits(form) {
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

goToMyTable();
document.addEventListener("htmx:wsAfterMessage", goToMyTable);

const newTable = byId("new-table");
if (newTable) {
  offerOnlyWhatFits(newTable);
  newTable.addEventListener("change", () => offerOnlyWhatFits(newTable));
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.dropdown[open]")) {
    menu.open = menu.contains(event.target);
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
