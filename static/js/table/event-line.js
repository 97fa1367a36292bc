// After a tournament match: what comes next in the event, as its own page would say it.

import "../local-time.js";
import { byId } from "../dom.js";

const line = byId("event-line");
let isFollowing = false;

export async function followTheEvent() {
  if (!line || isFollowing) return;
  isFollowing = true;
  // Not part of a table's first load, which is kept light.
  const { followFragment } = await import("../fragments.js");
  followFragment(line.dataset.socket, (html) => {
    line.innerHTML = html;
  });
}
