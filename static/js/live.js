// What htmx leaves to the page. Its WebSocket extension reconnects only after some close codes,
// never notices a silent line, and drops the focus; and a request that fails shows nothing.

import { byId, setText } from "./dom.js";
import { reloadSignedOut, retryPause, SIGNED_OUT } from "./sockets.js";

// The server sends something every ten seconds.
const SILENCE_MS = 22_000;
const WORTH_MENTIONING_MS = 2000;
const TOO_MANY_SOCKETS = 4029;

const lines = new Map();
let hasRequestFailed = false;
let isLeaving = false;
let focused = null;

const on = (name, listener) => document.addEventListener(`htmx:${name}`, listener);

htmx.config.wsReconnectDelay = retryPause;

on("wsOpen", ({ target, detail }) => {
  lines.set(target, { ...lines.get(target), socket: detail.socketWrapper, heardAt: Date.now() });
});

on("wsClose", ({ target, detail: { event, socketWrapper } }) => {
  if (event.code === SIGNED_OUT && !isLeaving) return reloadSignedOut();
  const line = { downSince: Date.now(), ...lines.get(target), socket: socketWrapper };
  lines.set(target, { heardAt: Date.now(), ...line, isRefused: event.code === TOO_MANY_SOCKETS });
});

on("wsBeforeMessage", ({ target, detail }) => {
  // Only the refusal of one socket too many is not markup.
  if (detail.message.startsWith("{")) return;
  lines.set(target, { socket: detail.socketWrapper, heardAt: Date.now() });
  focused = target.contains(document.activeElement) ? document.activeElement : null;
});

on("wsAfterMessage", ({ target }) => {
  if (!focused || focused.isConnected) return;
  const twin = [...target.querySelectorAll("a")].find((link) => link.href === focused.href);
  (byId(focused.id) ?? twin)?.focus({ preventScroll: true });
  focused = null;
});

on("afterRequest", ({ detail }) => {
  hasRequestFailed = !detail.successful;
  showTrouble();
});

// Signing out, or changing the password, closes this page's sockets before its answer comes.
document.addEventListener("submit", () => {
  isLeaving = true;
});

setInterval(() => {
  for (const line of lines.values()) {
    if (Date.now() - line.heardAt < SILENCE_MS) continue;
    line.heardAt = Date.now();
    line.downSince ??= Date.now();
    line.socket.reconnect();
  }
  showTrouble();
}, 1000);

function showTrouble() {
  const down = [...lines.values()].filter(
    (line) => Date.now() - line.downSince > WORTH_MENTIONING_MS,
  );
  let text = hasRequestFailed ? gettext("No connection: try again in a moment.") : "";
  if (down.length) text = gettext("Connection lost. Reconnecting…");
  if (down.some((line) => line.isRefused)) {
    text = gettext("You have too many pages of this site open. Close some, then reload.");
  }
  setText(byId("offline"), text);
  byId("offline").hidden = !text;
}
