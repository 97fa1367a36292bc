// Keeps each `data-live` part of a page fresh, and says when the page is cut off.

import { byId, setText } from "./dom.js";
import { followFragment } from "./fragments.js";
import { TOO_MANY_SOCKETS } from "./line.js";

const WORTH_MENTIONING_MS = 2000;

const troubles = new Map();

export function keepLive(afterAnUpdate) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const show = (html) => {
      keepingFocus(part, () => replaceById(html));
      afterAnUpdate();
    };
    followFragment(part.dataset.live, show, (isUp, closeCode) => {
      if (isUp) troubles.delete(part);
      else troubles.set(part, { since: Date.now(), ...troubles.get(part), closeCode });
    });
  }
  setInterval(showTrouble, 1000);
}

function replaceById(html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const { id, outerHTML } of parsed.content.children) {
    if (byId(id)) htmx.swap(byId(id), outerHTML, { swapStyle: "outerHTML", settleDelay: 0 });
  }
}

function keepingFocus(part, change) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  change();
  if (!focused || focused.isConnected) return;
  const twin = [...part.querySelectorAll("a")].find((link) => link.href === focused.href);
  (byId(focused.id) ?? twin)?.focus({ preventScroll: true });
}

function showTrouble() {
  const down = [...troubles.values()].filter(
    ({ since }) => Date.now() - since > WORTH_MENTIONING_MS,
  );
  let text = down.length ? gettext("Connection lost. Reconnecting…") : "";
  if (down.some(({ closeCode }) => closeCode === TOO_MANY_SOCKETS)) {
    text = gettext("You have too many pages of this site open. Close some, then reload.");
  }
  setText(byId("offline"), text);
  byId("offline").hidden = !text;
}
