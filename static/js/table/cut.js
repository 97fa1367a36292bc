// This browser's cut of the deck, which it keeps for checking the shuffle afterwards.

import { byId, setText } from "../dom.js";
import { recall, remember } from "../storage.js";
import { randomHex } from "./connection.js";

const key = `cut.${byId("board").dataset.code}`;
// For a browser that refuses storage.
let unstored = null;
const secondsToWait = Number(byId("meets-at")?.dataset.tooEarly ?? 0);
let earliest = secondsToWait ? Date.now() + 1000 * secondsToWait : null;

/** Before the invitation's time, looking at the table does not say that one is ready to play. */
export const isTooEarly = () => earliest !== null && Date.now() < earliest;

export function agreeToStartNow(state, connection) {
  earliest = null;
  cutWhenDue(state, connection);
}

export function tickCut(state, connection) {
  if (earliest !== null && !isTooEarly()) agreeToStartNow(state, connection);
}

/** With a clock, only at a full table and from a page in sight: a cut says that one is there. */
export function cutWhenDue(state, connection) {
  if (state.seed) setText(byId("seed"), state.seed);
  if (state.you === null) return;
  let kept = recall(key, unstored);
  // Made at first sight of the table and read again each time, so that two tabs have one cut.
  if (state.status === "waiting") {
    kept ??= { cut: randomHex(16), commitment: state.commitment, used: null };
  } else if (kept && state.deal) {
    // Another device of this player's may have been first.
    kept.used ??= state.cut_hash;
  }
  if (!kept) return;
  remember(key, kept);
  unstored = kept;
  setText(byId("my-cut"), kept.cut);
  const isHere = state.players.length === state.seats && !document.hidden && !isTooEarly();
  const isDue = !state.timed || isHere;
  if (state.status === "waiting" && state.cut_hash === null && isDue) {
    connection.send({ type: "ready", cut: kept.cut });
  }
}
