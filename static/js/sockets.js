// What sockets have in common, at the table and on other pages.

const LONGEST_RETRY_MS = 4000;
const NEW_COOKIE_MS = 1500;

export const SIGNED_OUT = 4001;
export const TOO_MANY_SOCKETS = 4029;
// The server sends a live page something every ten seconds.
export const SILENCE_MS = 22_000;

export const socketAddress = (path) => `${location.origin.replace("http", "ws")}${path}`;

/** Spread out, so that a restarted server does not get every page at one instant. */
export function retryPause(failures) {
  return Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Not at once: another tab that changes the password has yet to store its new cookie. */
export function reloadSignedOut() {
  setTimeout(() => location.replace(location.pathname + location.search), NEW_COOKIE_MS);
}
