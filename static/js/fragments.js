// @ts-check
// A socket on which the server sends markup whenever a part of the page should change.

import { Line } from "./line.js";
import { afterAnyPress } from "./pressing.js";
import { reportSight } from "./sight.js";

// The server sends something every ten seconds.
const SILENCE_MS = 22_000;

/**
 * @param {string} path
 * @param {(html: string) => void} show
 * @param {(isUp: boolean, closeCode?: number) => void} [noteHealth]
 */
export function followFragment(path, show, noteHealth = () => {}) {
  const line = new Line({
    path: () => path,
    firstWordMs: SILENCE_MS,
    pauseWhenTooManyMs: SILENCE_MS,
    opened: path.startsWith("/ws/notices/") ? reportSight((text) => line.send(text)) : undefined,
    heard(text) {
      line.expectWithin(SILENCE_MS);
      // Only a refusal is not markup.
      if (text.startsWith("{")) return;
      line.noteSuccess();
      noteHealth(true);
      if (!text.startsWith("<!--")) afterAnyPress(() => show(text));
    },
    lost: (closeCode) => noteHealth(false, closeCode),
  });
  // The browser knows at once of a network that has gone, or come back.
  addEventListener("offline", () => noteHealth(false));
  addEventListener("online", () => line.drop());
}
