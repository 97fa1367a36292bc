// What sockets have in common, at the table and on other pages.

const LONGEST_RETRY_MS = 4000;
const PROBE_PATIENCE_MS = 8000;
const NEW_COOKIE_MS = 1500;
const WAKING_EVENTS = ["online", "pageshow", "visibilitychange"];

export const SIGNED_OUT = 4001;
export const TOO_MANY_SOCKETS = 4029;
// The server sends a live page something every ten seconds.
export const SILENCE_MS = 22_000;

export const socketAddress = (path) => `${location.origin.replace("http", "ws")}${path}`;

/**
 * Resolves when a socket is worth opening again. It asks by `fetch`, since Firefox makes a page
 * wait longer after each socket that fails, up to a minute, whatever the page does.
 */
export async function whenReachable(failures) {
  for (let tries = failures; ; tries++) {
    await pause(retryPause(tries));
    if ((await statusOf("/reachable")) < 500) return;
  }
}

/** Undefined if there is no answer. */
export async function statusOf(address) {
  const request = new AbortController();
  setTimeout(() => request.abort(), PROBE_PATIENCE_MS);
  const options = { cache: "no-store", signal: request.signal };
  return (await fetch(address, options).catch(() => undefined))?.status;
}

/** Spread out, so that a restarted server does not get every page at one instant. */
function retryPause(failures) {
  return Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Cut short when the network comes back, or the player does. */
function pause(ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    for (const event of WAKING_EVENTS) addEventListener(event, end);

    function end() {
      clearTimeout(timer);
      for (const event of WAKING_EVENTS) removeEventListener(event, end);
      resolve();
    }
  });
}

/** Not at once: another tab that changes the password has yet to store its new cookie. */
export function reloadSignedOut() {
  setTimeout(() => location.replace(location.pathname + location.search), NEW_COOKIE_MS);
}
