// A live fragment on the table's page, which has no htmx.

import { afterAnyPress } from "../pressing.js";
import {
  reloadSignedOut,
  SIGNED_OUT,
  SILENCE_MS,
  socketAddress,
  whenReachable,
} from "../sockets.js";

/** Calls `show` with each piece of markup that the server sends, for as long as the page is open. */
export function followFragment(path, show, failures = 0) {
  const socket = new WebSocket(socketAddress(path));
  let failuresInARow = failures;
  let silence = setTimeout(startAgain, SILENCE_MS);

  function startAgain() {
    clearTimeout(silence);
    Object.assign(socket, { onmessage: null, onclose: null }).close();
    whenReachable(failuresInARow).then(() => followFragment(path, show, failuresInARow + 1));
  }

  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(startAgain, SILENCE_MS);
    if (!/^\s*<\w/.test(data)) return;
    failuresInARow = 0;
    afterAnyPress(() => show(data));
  };
  // After a refusal, such as of one socket too many, the silence is the pause before trying again.
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) reloadSignedOut();
    else if (code < 4000) startAgain();
  };
}
