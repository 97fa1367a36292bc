// The player's choices in the menu. Style sheets read them from the root element.

import { recall, remember } from "../storage.js";
import { fitMelds } from "./felt.js";

const DEFAULTS = { sound: true, largeCards: false, fourColours: false, muteChat: false };

export const preferences = { ...DEFAULTS, ...recall("preferences") };

function apply() {
  for (const [name, isOn] of Object.entries(preferences)) {
    if (isOn) document.documentElement.dataset[name] = "";
    else delete document.documentElement.dataset[name];
  }
  fitMelds();
}

for (const input of document.querySelectorAll("[data-preference]")) {
  input.checked = preferences[input.dataset.preference];
  input.addEventListener("change", () => {
    preferences[input.dataset.preference] = input.checked;
    remember("preferences", preferences);
    apply();
  });
}
apply();
