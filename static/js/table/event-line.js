// After a tournament match: what comes next in the event, as its own page would say it.

import "../local-time.js";
import { byId } from "../dom.js";
import { followFragment } from "../fragments.js";

const line = byId("event-line");
let isFollowing = false;

export function followTheEvent() {
  if (!line || isFollowing) return;
  isFollowing = true;
  followFragment(line.dataset.socket, (html) => {
    line.innerHTML = html;
  });
}
