// A table's terms that bear on each other, in whichever form asks for them.

/** A match to points and one of some deals have different lengths on offer. */
export function offerTheTargets(form) {
  const { mode, target } = form.elements;
  for (const input of target) {
    input.parentElement.hidden = input.parentElement.dataset.mode !== mode.value;
  }
  const offered = [...target].filter((input) => !input.parentElement.hidden);
  if (offered.length && !offered.some((input) => input.checked)) offered[0].checked = true;
}

/** Pairs are four. Of the two choices, the one that was made last stands. */
export function keepPairsAtFour({ elements: { seats, pairs, bots } }) {
  pairs.addEventListener("change", () => {
    if (!pairs.checked) return;
    // Someone who was alone against the computer still is.
    if (Number(bots?.value) === Number(seats.value) - 1) bots.value = "3";
    seats.value = "4";
  });
  for (const input of seats) {
    input.addEventListener("change", () => {
      pairs.checked &&= input.value === "4";
    });
  }
}
