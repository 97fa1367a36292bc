// The player's switches: kept with their account, or by the browser for a visitor.
// Style sheets read them from the root element.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = { sound: true, largeCards: false, fourColours: false, muteChat: false };
const account = JSON.parse(byId("my-preferences")?.textContent ?? "null");

export const preferences = { ...DEFAULTS, ...recall("preferences"), ...account };

function apply() {
  for (const [name, isOn] of Object.entries(preferences)) {
    if (isOn) document.documentElement.dataset[name] = "";
    else delete document.documentElement.dataset[name];
  }
  dispatchEvent(new Event("preferences"));
}

function save() {
  remember("preferences", preferences);
  if (!account) return;
  const body = new FormData(byId("post"));
  for (const [name, isOn] of Object.entries(preferences)) body.set(name, isOn);
  // A beacon is still sent if the player leaves the page straight away.
  navigator.sendBeacon("/settings/preferences/", body);
}

for (const input of document.querySelectorAll("[data-preference]")) {
  input.checked = preferences[input.dataset.preference];
  input.addEventListener("change", () => {
    preferences[input.dataset.preference] = input.checked;
    save();
    apply();
  });
}
apply();
