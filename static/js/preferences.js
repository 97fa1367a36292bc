// The player's switches: kept with their account, or by the browser for a visitor.
// Style sheets read them from the root element.

import { byId, element } from "./dom.js";
import { fetchPatiently } from "./patience.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = { sound: true, largeCards: false, fourColours: false, muteChat: false };
const PATIENCE_MS = 8000;

const { account } = byId("post").dataset;
const inputs = document.querySelectorAll("[data-preference]");

// The browser's keys: what a visitor sees, what they chose and no account has taken yet,
// what this account chose here and the server has yet to confirm, and what it confirmed when.
const VISITORS = "preferences";
const UNCLAIMED = "preferences.unclaimed";
const UNSENT = `preferences.unsent.${account}`;
const CONFIRMED = `preferences.confirmed.${account}`;

const addTo = (key, choices) => remember(key, { ...recall(key), ...choices });

if (account && recall(UNCLAIMED)) {
  addTo(UNSENT, recall(UNCLAIMED));
  remember(UNCLAIMED, null);
}

function accountsChoices() {
  const choices = JSON.parse(byId("my-preferences").textContent);
  // This page may have been written just before the last one's change arrived.
  for (const [name, { isOn, at }] of Object.entries(recall(CONFIRMED, {}))) {
    if (at >= performance.timeOrigin) choices[name] = isOn;
  }
  return { ...choices, ...recall(UNSENT) };
}

export const preferences = { ...DEFAULTS, ...(account ? accountsChoices() : recall(VISITORS)) };

function apply() {
  for (const [name, isOn] of Object.entries(preferences)) {
    if (isOn) document.documentElement.dataset[name] = "";
    else delete document.documentElement.dataset[name];
  }
  dispatchEvent(new Event("preferences"));
}

/** Says so under the switch, or with no `text` stops saying it. */
function warn(name, text) {
  const id = `${name}-not-saved`;
  byId(id)?.remove();
  const label = document.querySelector(`[data-preference="${name}"]`)?.closest("label");
  const row = label?.closest(".dialog-head") ?? label;
  if (text) row?.after(element("p", { id, class: "errorlist", role: "alert" }, text));
}

async function isAccepted(name, isOn) {
  const answer = await fetchPatiently("/settings/preferences/", () => ({
    method: "POST",
    headers: { "X-CSRFToken": byId("post").elements.csrfmiddlewaretoken.value },
    body: new URLSearchParams({ [name]: isOn }),
    // So that it is still sent if the player leaves the page straight away.
    keepalive: true,
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  }));
  // An ended session is answered with the sign-in page.
  return answer?.status === 204;
}

async function send(name, isOn) {
  if (await isAccepted(name, isOn)) {
    addTo(CONFIRMED, { [name]: { isOn, at: Date.now() } });
    if (recall(UNSENT)?.[name] === isOn) addTo(UNSENT, { [name]: undefined });
    warn(name, null);
  } else {
    warn(name, gettext("Not saved to your account yet. It holds on this device only."));
  }
}

// One at a time, or two quick taps could arrive in the wrong order.
let sending = Promise.resolve();

function sendInTurn(choices) {
  for (const [name, isOn] of Object.entries(choices)) {
    sending = sending.then(() => send(name, isOn));
  }
}

function save(name, isOn) {
  if (account) {
    addTo(UNSENT, { [name]: isOn });
    sendInTurn({ [name]: isOn });
    return;
  }
  for (const key of [VISITORS, UNCLAIMED]) addTo(key, { [name]: isOn });
  const isKept = recall(VISITORS)?.[name] === isOn;
  warn(name, isKept ? null : gettext("Not saved: this browser keeps no settings."));
}

for (const input of inputs) {
  const name = input.dataset.preference;
  input.checked = preferences[name];
  input.addEventListener("change", () => {
    preferences[name] = input.checked;
    save(name, input.checked);
    apply();
  });
}
apply();

if (account) {
  const sendTheUnsent = () => sendInTurn(recall(UNSENT, {}));
  addEventListener("online", sendTheUnsent);
  sendTheUnsent();
}
