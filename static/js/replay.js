// Stepping through a replay. Presses that come faster than the answers add up.

import "./shuffle-check.js";
import { byId } from "./dom.js";
import { patiently } from "./patience.js";

const STRIDES = { previous: -1, next: 1, ArrowLeft: -1, ArrowRight: 1 };

const shown = () => Number(byId("replay").dataset.step);
let wanted = shown();
let isAsking = false;
let retryAfter = null;

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  retryAfter = detail.xhr.getResponseHeader("Retry-After");
});

async function goTo(step) {
  wanted = Math.max(0, Math.min(step, Number(byId("replay").dataset.length)));
  if (isAsking) return;
  isAsking = true;
  while (wanted !== shown()) {
    const asked = wanted;
    // The page says so when a request fails.
    await patiently(
      () => htmx.ajax("GET", `?move=${asked}`, { source: "#replay" }).catch(() => {}),
      () => retryAfter,
    );
    if (shown() !== asked) wanted = shown();
    showCurrentLine();
  }
  isAsking = false;
}

function showCurrentLine() {
  const line = byId("lines").querySelector("[aria-current]");
  if (line) byId("lines").scrollTop = line.offsetTop - byId("lines").clientHeight / 2;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("#replay a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.id in STRIDES) return goTo(wanted + STRIDES[link.id]);
  await goTo(Number(new URL(link.href).searchParams.get("move")));
  // On a phone the list of moves is below the table.
  if (byId("told").getBoundingClientRect().top < 0) byId("replay").scrollIntoView();
});

addEventListener("keydown", (event) => {
  if (event.key in STRIDES && !event.altKey && !event.metaKey) goTo(wanted + STRIDES[event.key]);
});

showCurrentLine();
