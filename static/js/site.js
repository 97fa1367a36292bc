// The script of every page but the table.

import "./playing-card.js";
import "./local-time.js";
import "./preferences.js";
import "./live.js";
import { followOnce } from "./follow.js";

const goToMyTable = () => followOnce(document.querySelector("a[data-follow]"));
goToMyTable();
document.addEventListener("htmx:wsAfterMessage", goToMyTable);

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.dropdown[open]")) {
    menu.open = menu.contains(event.target);
  }
});

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
