// @ts-check
// A button that is replaced between the press and the release gets no click, so updates wait.

const CLICK_FOLLOWS_MS = 50;
// A finger may rest on the glass, and a release outside the window is not always reported.
const LONGEST_WAIT_MS = 1500;

/** @type {(() => void)[] | null} */
let held = null;
let timer = 0;

/** @param {number} ms */
function releaseIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const updates = held ?? [];
    held = null;
    for (const update of updates) update();
  }, ms);
}

addEventListener("pointerdown", () => {
  held ??= [];
  releaseIn(LONGEST_WAIT_MS);
});
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => releaseIn(CLICK_FOLLOWS_MS));
}

/** @param {() => void} update */
export function afterAnyPress(update) {
  if (held) held.push(update);
  else update();
}
