// @ts-check
// How large the melds' cards can be, with every meld in sight.

// In widths of a card, as the style sheet draws a meld.
const HEIGHT = 1.54;
const MARGINS = 0.24;
const INDEX = 0.58;
const GAP_PX = 1;

// Below the first, a meld's last card too shows only its index. Below the second, the felt scrolls.
const NARROWEST_WHOLE_PX = 36;
const NARROWEST_PX = 27;

/**
 * @param {number[]} lengths The number of cards in each meld.
 * @param {{width: number, height: number}} felt
 * @param {number} widest
 */
export function fitMelds(lengths, felt, widest) {
  /** @type {(narrowest: number, isCrowded: boolean) => number | undefined} */
  const largest = (narrowest, isCrowded) => {
    for (let card = Math.floor(widest); card >= narrowest; card--) {
      const rest = MARGINS + (isCrowded ? 0 : 1 - INDEX);
      const widths = lengths.map((length) => card * (length * INDEX + rest));
      if (rows(widths, felt.width) * (card * HEIGHT + GAP_PX) <= felt.height) return card;
    }
  };
  const whole = largest(NARROWEST_WHOLE_PX, false);
  return { card: whole ?? largest(NARROWEST_PX, true) ?? NARROWEST_PX, isCrowded: !whole };
}

/** @type {(widths: number[], room: number) => number} */
function rows(widths, room) {
  let [count, free] = [0, 0];
  for (const width of widths) {
    if (width > room) return Number.POSITIVE_INFINITY;
    if (width > free) [count, free] = [count + 1, room];
    free -= width + GAP_PX;
  }
  return count;
}
