// After a tournament match: what comes next in the event, as its own page would say it.

import "../local-time.js";
import { byId } from "../dom.js";
import { retryPause, socketAddress } from "../sockets.js";

const line = byId("event-line");
let isFollowing = false;

export function followTheEvent() {
  if (line && !isFollowing) connect(0);
  isFollowing = true;
}

function connect(failures) {
  const socket = new WebSocket(socketAddress(line.dataset.socket));
  socket.onmessage = ({ data }) => {
    if (data.startsWith("<p")) line.innerHTML = data;
  };
  socket.onclose = () => setTimeout(() => connect(failures + 1), retryPause(failures));
}
