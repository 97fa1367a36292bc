// After a tournament match: what comes next in the event, as its own page would say it.

import "../local-time.js";
import { byId } from "../dom.js";
import { retryPause, SILENCE_MS, socketAddress } from "../sockets.js";

const line = byId("event-line");
let isFollowing = false;

export function followTheEvent() {
  if (line && !isFollowing) connect(0);
  isFollowing = true;
}

function connect(failures) {
  const socket = new WebSocket(socketAddress(line.dataset.socket));
  let silence = setTimeout(startAgain, SILENCE_MS);

  function startAgain() {
    clearTimeout(silence);
    Object.assign(socket, { onmessage: null, onclose: null }).close();
    setTimeout(() => connect(failures + 1), retryPause(failures));
  }

  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(startAgain, SILENCE_MS);
    if (data.startsWith("<p")) line.innerHTML = data;
  };
  // After a refusal, such as of one socket too many, the silence is the pause before trying again.
  socket.onclose = ({ code }) => code < 4000 && startAgain();
}
