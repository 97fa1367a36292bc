// @ts-check
// Whether the player is looking at this page. If not, their phone is told instead.

// A screen that was left on is not being looked at.
const UNTOUCHED_MS = 10 * 60_000;

/**
 * Returns what to call for each new socket, which the server takes to be in sight.
 * @param {(text: string) => void} send
 */
export function reportSight(send) {
  let touchedAt = Date.now();
  let told = true;
  const tell = () => {
    const isInSight = !document.hidden && Date.now() - touchedAt < UNTOUCHED_MS;
    if (isInSight !== told) send(JSON.stringify({ type: isInSight ? "in_sight" : "out_of_sight" }));
    told = isInSight;
  };
  for (const event of ["pointerdown", "keydown", "wheel", "visibilitychange"]) {
    addEventListener(event, () => {
      touchedAt = Date.now();
      tell();
    });
  }
  setInterval(tell, 10_000);
  return () => {
    told = true;
    tell();
  };
}
