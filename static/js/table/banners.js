// What is waiting for the player elsewhere, shown over the felt.

import "../local-time.js";
import { byId } from "../dom.js";
import { followOnce } from "../follow.js";
import { noteCalls, watchBanners } from "../notices.js";
import { showRefusal } from "./alerts.js";
import { followFragment } from "./fragment-socket.js";

const banners = byId("banners");
let isFree = false;

watchBanners(showRefusal);

if (banners) {
  followFragment(banners.dataset.socket, (html) => {
    banners.innerHTML = html;
    noteCalls();
    followIfFree();
  });
}

/** From a match that is over, a player is taken to their next tournament table. */
export function noteWhetherFree(state) {
  isFree = state.status === "finished" && "code" in byId("board").dataset;
  followIfFree();
}

function followIfFree() {
  if (isFree) followOnce(banners?.querySelector("[data-follow]"));
}
