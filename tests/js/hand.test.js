import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand } from "../../static/js/board/model/hand.js";

function handOf(cards, remembered = null) {
  const hand = new Hand();
  hand.deal(cards.split(" "), remembered);
  return hand;
}
const shown = (hand) => hand.held.map((item) => item.card).join(" ");

test("a deal is sorted by suit, and sorting a tidy hand changes to ranks", () => {
  const hand = handOf("X 3S KH 3H 9C");
  assert.equal(shown(hand), "3H KH 9C 3S X");
  assert.equal(hand.sort(), "rank");
  assert.equal(shown(hand), "3H 3S 9C KH X");
});

test("a card that is played and taken back returns to its place", () => {
  const hand = handOf("3H KH 9C", ["9C", "3H", "KH"]);
  hand.update(["3H", "KH", "9C"], ["KH", "9C"], null);
  assert.equal(shown(hand), "9C KH");
  hand.update(["3H", "KH", "9C"], ["3H", "KH", "9C"], null);
  assert.equal(shown(hand), "9C 3H KH");
});

test("of two equal cards, the one that leaves is the one that was picked", () => {
  const hand = handOf("3H 3H 9C", ["3H", "9C", "3H"]);
  hand.selectOnly([hand.held[0]]);
  hand.update(["3H", "9C"], ["3H", "9C"], null);
  assert.equal(shown(hand), "9C 3H");
});

test("a drawn card goes last, and only it is fresh", () => {
  const hand = handOf("3H 9C");
  hand.update(["3H", "3H", "9C"], ["3H", "3H", "9C"], "3H");
  assert.deepEqual(
    hand.held.map((item) => item.fresh),
    [false, false, true],
  );
});
