// The banners that every page has, the table too: a call is heard, and a notice is read in place.

import "./count-down.js";
import { byId } from "./dom.js";
import { fetchPatiently } from "./patience.js";
import { playSound } from "./sounds.js";
import { flagTitle } from "./title.js";

const callsShown = () => [...document.querySelectorAll("[data-call]")];
let heard = callsShown().map((call) => call.dataset.call);

export function noteCalls() {
  const calls = callsShown();
  document.querySelector(".notices")?.classList.toggle("calling", calls.length > 0);
  flagTitle("call", calls[0]?.dataset.urgent);
  if (calls.some((call) => !heard.includes(call.dataset.call))) playSound("call");
  heard = calls.map((call) => call.dataset.call);
}

/** `failed` is told when a banner's button was refused, or could not reach the server. */
export function watchBanners(failed) {
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-stay]");
    if (!button) return;
    event.preventDefault();
    const body = new FormData(byId("post"));
    // The page stays, and so would its key; these acts are the same however often they are asked.
    body.delete("once");
    if (button.name) body.set(button.name, button.value);
    const request = { method: "POST", body, redirect: "manual", headers: { "X-Stay": "1" } };
    const answer = await fetchPatiently(button.formAction, () => request);
    if (answer?.type === "opaqueredirect") {
      (button.closest(".notice") ?? button).hidden = true;
      return;
    }
    const reason = await answer?.json().catch(() => null);
    failed(reason?.refusal ?? gettext("No connection: try again in a moment."));
  });
}
