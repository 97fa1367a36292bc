// @ts-check
// The coach's part of a page: it asks for a match's review, and follows it until it is ready.

import { around, part } from "./board/parts.js";
import { fetchPatiently } from "./patience.js";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;

/**
 * Returns what asks. `box` names its address, and may hold a button that asks too.
 * @param {HTMLElement} box
 * @param {() => void} [whenReady]
 */
export function watchTheCoach(box, whenReady = () => {}) {
  let timer = 0;
  let wait = FIRST_WAIT_MS;
  let shown = "";

  /** @param {"GET" | "POST"} method */
  async function follow(method) {
    clearTimeout(timer);
    const form = /** @type {HTMLFormElement} */ (part(document.body, "post"));
    const body = method === "POST" ? new FormData(form) : null;
    body?.delete("once");
    const answer = await fetchPatiently(box.dataset.address ?? "", () => ({ method, body }));
    const html = (await answer?.text().catch(() => "")) ?? "";
    const [, status] = html.match(/data-coach="(\w+)"/) ?? [];
    if (status && html !== shown) box.innerHTML = shown = html;
    if (status === "ready") whenReady();
    const isLost = !status && (!answer || answer.ok || answer.status >= 500);
    if (status !== "working" && !isLost) return;
    clearTimeout(timer);
    timer = setTimeout(() => follow(isLost ? method : "GET"), wait);
    wait = Math.min(LONGEST_WAIT_MS, wait * 1.3);
  }

  box.addEventListener("click", (event) => {
    if (around(event.target, "[data-ask]")) follow("POST");
  });
  // A reason opens at the foot of a sheet that scrolls. This event does not bubble.
  box.addEventListener(
    "toggle",
    ({ target }) => around(target, "li")?.scrollIntoView({ block: "nearest" }),
    true,
  );
  return () => follow("POST");
}
