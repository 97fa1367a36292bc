// What htmx leaves to the page. Its WebSocket extension reconnects only after some close codes,
// never notices a silent line, and drops the focus; and a request that fails shows nothing.

import { byId, setText } from "./dom.js";
import { afterAnyPress } from "./pressing.js";
import {
  reloadSignedOut,
  SIGNED_OUT,
  SILENCE_MS,
  TOO_MANY_SOCKETS,
  whenReachable,
} from "./sockets.js";

const WORTH_MENTIONING_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const lines = new Map();
const latestSockets = new Map();
let hasRequestFailed = false;
let isLeaving = false;
let focused = null;

const on = (name, listener) => document.addEventListener(`htmx:${name}`, listener);
const note = (target, news) => lines.set(target, { ...lines.get(target), ...news });

// htmx cannot be told not to reconnect, and would do so without asking whether anyone is there.
htmx.config.wsReconnectDelay = () => LONGEST_TIMER_MS;

// htmx would leave a socket that is still connecting, and retry when one that it replaced closes.
htmx.createWebSocket = (address) => {
  const replaced = latestSockets.get(address);
  if (replaced) Object.assign(replaced, { onopen: null, onclose: null, onerror: null }).close();
  const socket = new WebSocket(address);
  const listen = socket.addEventListener.bind(socket);
  socket.addEventListener = (type, listener) =>
    listen(type, type === "message" ? (event) => afterAnyPress(() => listener(event)) : listener);
  latestSockets.set(address, socket);
  return socket;
};

on("wsConnecting", ({ target }) => note(target, { heardAt: Date.now(), willRetry: false }));
on("wsOpen", ({ target, detail }) => note(target, { socket: detail.socketWrapper }));

on("wsClose", ({ target, detail: { event, socketWrapper } }) => {
  if (event.code === SIGNED_OUT && !isLeaving) return reloadSignedOut();
  note(target, {
    socket: socketWrapper,
    downSince: lines.get(target).downSince ?? Date.now(),
    isRefused: event.code === TOO_MANY_SOCKETS,
  });
  // After a refusal, the silence is the pause before trying again.
  if (event.code !== TOO_MANY_SOCKETS) reconnect(target);
});

on("wsBeforeMessage", ({ target, detail }) => {
  // Only the refusal of one socket too many is not markup.
  if (detail.message.startsWith("{")) return;
  note(target, { heardAt: Date.now(), downSince: undefined, failures: 0 });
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

// The browser knows at once of a network that has gone, or come back.
addEventListener("offline", () => {
  for (const line of lines.values()) line.downSince ??= Date.now();
});
addEventListener("online", () => {
  for (const line of lines.values()) line.heardAt = 0;
});

setInterval(() => {
  for (const [target, line] of lines) {
    if (line.willRetry || Date.now() - line.heardAt < SILENCE_MS) continue;
    line.downSince ??= Date.now();
    if (line.socket) reconnect(target);
  }
  showTrouble();
}, 1000);

async function reconnect(target) {
  const { willRetry, failures = 0 } = lines.get(target);
  if (willRetry) return;
  note(target, { willRetry: true, failures: failures + 1 });
  await whenReachable(failures);
  lines.get(target).socket.reconnect();
}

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
