// @ts-check
// The screen stays on while the player is in a match with a clock.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {{status: string, timed: boolean, you: number, players: {place: number?}[]}} state */
export function keepAwakeFor({ status, timed, you, players }) {
  isWanted = status === "playing" && timed && players[you]?.place === null;
  update();
}

function update() {
  if (isWanted && !document.hidden) {
    // A phone that is saving its battery refuses.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", update);
