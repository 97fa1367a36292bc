// @ts-check
// Keeps /watch/ on the best match: it asks the server now and then, and goes on when that is due.

import { part } from "./board/parts.js";

const ASK_EVERY_MS = 10_000;

const { ask, final, showing } = part(document.body, "channel").dataset;
let wasOver = false;

async function isTimeToGoOn() {
  if (document.querySelector("#board[data-status=finished]")) {
    // The result stays for a whole interval.
    const hasBeenRead = wasOver;
    wasOver = true;
    if (!hasBeenRead) return false;
  }
  const answer = await fetch(String(ask), { cache: "no-store" }).catch(() => null);
  if (!answer?.ok) return false;
  /** @type {{code: string | null, is_final: boolean}} */
  const best = await answer.json();
  if (wasOver) return best.code !== showing;
  return best.code !== null && (!showing || (best.is_final && final === undefined));
}

setInterval(async () => {
  const isWriting = document.querySelector("#chat-form [name=text]:valid");
  if (!document.hidden && !isWriting && (await isTimeToGoOn())) location.replace(location.pathname);
}, ASK_EVERY_MS);
