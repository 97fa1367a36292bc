// @ts-check
// A socket that comes back by itself. Every page's sockets reconnect here, and nowhere else.

const LONGEST_RETRY_MS = 4000;
// In a crowd a handshake queues, and one that is given up starts again at the back.
const HANDSHAKE_MS = 10_000;
const LONGEST_PATIENCE_MS = 22_000;
const LEAVING_TAKES_MS = 10_000;
const PROBE_PATIENCE_MS = 8000;
const NEW_COOKIE_MS = 1500;
const WAKING_EVENTS = ["online", "pageshow", "visibilitychange"];

const SIGNED_OUT = 4001;
const SHUT_OUT = 4003;
export const TOO_MANY_SOCKETS = 4029;

let submittedAt = 0;

// Signing out, or changing the password, closes this page's sockets before its answer comes.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!event.defaultPrevented && form.method !== "dialog") submittedAt = Date.now();
});

/**
 * @typedef {object} Owner
 * @property {() => string} path Asked again for each new socket.
 * @property {number} firstWordMs How long the server may take to speak on one that has opened.
 * @property {number} [pauseWhenTooManyMs] So that a table gets the next free socket.
 * @property {() => void} [opened]
 * @property {(text: string) => void} heard
 * @property {(closeCode?: number) => void} lost
 * @property {(failures: number) => Promise<boolean>} [isWorthRetrying]
 */

export class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | null} */
  #wordDue = null;
  #failures = 0;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#connect();
    setInterval(() => this.#wordDue !== null && Date.now() > this.#wordDue && this.drop(), 500);
  }

  get isExpecting() {
    return this.#wordDue !== null;
  }

  /**
   * A dead line looks just like a quiet one, so it is dropped if nothing comes in this time.
   * @param {number} ms
   */
  expectWithin(ms) {
    if (this.#socket) this.#wordDue = Date.now() + ms;
  }

  /** The server has said something other than no, so the next retry may be prompt. */
  noteSuccess() {
    this.#failures = 0;
  }

  /**
   * Says whether there was a socket to send it on.
   * @param {string} text
   */
  send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    return true;
  }

  /** @param {number} [closeCode] */
  async drop(closeCode) {
    if (!this.#socket) return;
    this.close();
    const isLeaving = Date.now() - submittedAt < LEAVING_TAKES_MS;
    if (closeCode === SIGNED_OUT && !isLeaving) return reloadSignedOut();
    if (closeCode === SHUT_OUT && !isLeaving) return location.reload();
    this.#owner.lost(closeCode);
    if (closeCode === TOO_MANY_SOCKETS) await pause(this.#owner.pauseWhenTooManyMs ?? 0);
    await whenReachable(this.#failures++);
    if ((await this.#owner.isWorthRetrying?.(this.#failures)) ?? true) this.#connect();
  }

  close() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = this.#wordDue = null;
  }

  #connect() {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#owner.path()}`);
    const times = 1 + Math.min(this.#failures, 3);
    this.expectWithin(Math.min(HANDSHAKE_MS * times, LONGEST_PATIENCE_MS));
    this.#socket.onopen = () => {
      this.expectWithin(Math.min(this.#owner.firstWordMs * times, LONGEST_PATIENCE_MS));
      this.#owner.opened?.();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#wordDue = null;
      this.#owner.heard(data);
    };
    this.#socket.onclose = ({ code }) => this.drop(code);
  }
}

/**
 * Undefined if there is no answer.
 * @param {string} address
 */
export async function statusOf(address) {
  const request = new AbortController();
  setTimeout(() => request.abort(), PROBE_PATIENCE_MS);
  const answer = fetch(address, { cache: "no-store", signal: request.signal });
  return (await answer.catch(() => undefined))?.status;
}

/**
 * It asks by `fetch`, since Firefox makes a page wait longer after each socket that fails, up to a
 * minute, whatever the page does.
 * @param {number} failures
 */
async function whenReachable(failures) {
  for (let tries = failures; ; tries++) {
    // Spread out, so that a restarted server does not get every page at one instant.
    await pause(Math.min(LONGEST_RETRY_MS, 250 * 2 ** tries) * (0.5 + Math.random() / 2));
    if (((await statusOf("/reachable")) ?? 500) < 500) return;
  }
}

/**
 * Cut short when the network comes back, or the player does.
 * @param {number} ms
 */
function pause(ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    for (const event of WAKING_EVENTS) addEventListener(event, end);

    function end() {
      clearTimeout(timer);
      for (const event of WAKING_EVENTS) removeEventListener(event, end);
      resolve(undefined);
    }
  });
}

/** Not at once: another tab that changes the password has yet to store its new cookie. */
function reloadSignedOut() {
  setTimeout(() => location.replace(location.pathname + location.search), NEW_COOKIE_MS);
}
