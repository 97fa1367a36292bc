import assert from "node:assert/strict";
import { test } from "node:test";
import { fitMelds } from "../../static/js/board/model/fit.js";

const PHONE = { width: 354, height: 200 };
const melds = (count) => Array(count).fill(4);

test("a few melds are as large as is allowed, and each one more never makes them larger", () => {
  const widths = Array.from({ length: 26 }, (_, n) => fitMelds(melds(n + 1), PHONE, 64));
  assert.deepEqual(widths[0], { card: 64, isCrowded: false });
  assert.deepEqual(widths.at(-1), { card: 27, isCrowded: true });
  for (const kind of [true, false]) {
    const cards = widths.filter(({ isCrowded }) => isCrowded === kind).map(({ card }) => card);
    assert.deepEqual(
      cards,
      [...cards].sort((a, b) => b - a),
    );
  }
});

test("a run of thirteen is narrowed to fit across, however much room is below", () => {
  assert.deepEqual(fitMelds([13], { width: 354, height: 2000 }, 64), {
    card: 43,
    isCrowded: false,
  });
});
