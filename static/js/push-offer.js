// @ts-check
// <push-offer> shows the one of its parts whose `data-when` names the state of this browser.

import {
  canPush,
  closeWhatIsShownHere,
  keepInStep,
  permission,
  turnOff,
  turnOn,
} from "./device.js";
import { recall, remember } from "./storage.js";

const NOT_NOW_MS = 14 * 24 * 60 * 60_000;

// Only Safari on an iPhone or an iPad has it. There, pushes are for sites on the home screen.
const mustInstall = /** @type {{standalone?: boolean}} */ (navigator).standalone === false;

let state = "";

function whyOff() {
  if (!canPush) return mustInstall ? "install" : "unsupported";
  return permission() === "denied" ? "denied" : "off";
}

/** @param {string} next */
function show(next) {
  state = next;
  for (const offer of document.querySelectorAll("push-offer")) draw(offer);
}

/** @param {Element} offer */
function draw(offer) {
  const parts = /** @type {NodeListOf<HTMLElement>} */ (offer.querySelectorAll("[data-when]"));
  for (const part of parts) part.hidden = !part.dataset.when?.split(" ").includes(state);
  const isPutOff = Date.now() < recall("push.put-off", 0) && !offer.hasAttribute("data-always");
  offer.toggleAttribute("hidden", isPutOff || [...parts].every((part) => part.hidden));
}

/** @type {Record<string, () => Promise<void>>} */
const acts = {
  async on() {
    remember("push.put-off", null);
    const asked = turnOn();
    show("asking");
    const isOn = await asked;
    show(isOn ? "turned-on" : permission() === "denied" ? "refused" : "off");
  },
  async off() {
    await turnOff();
    await acts.later();
  },
  async later() {
    remember("push.put-off", Date.now() + NOT_NOW_MS);
    show(whyOff());
  },
};

document.addEventListener("click", ({ target }) => {
  const act = /** @type {Element} */ (target).closest("[data-push]")?.getAttribute("data-push");
  if (act) acts[act]().catch(() => show("failed"));
});

customElements.define(
  "push-offer",
  class extends HTMLElement {
    connectedCallback() {
      draw(this);
    }
  },
);

keepInStep().then(
  (isOn) => show(isOn ? "on" : whyOff()),
  () => show("failed"),
);

const tidyUp = () => closeWhatIsShownHere().catch(() => {});
document.addEventListener("visibilitychange", tidyUp);
tidyUp();
