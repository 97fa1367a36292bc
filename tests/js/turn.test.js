import assert from "node:assert/strict";
import { test } from "node:test";
import * as actions from "../../static/js/board/model/actions.js";
import { pictureOf } from "../../static/js/board/model/picture.js";
import { Refusal } from "../../static/js/board/model/refusal.js";
import { preview, select, state, turnAt } from "./tables.js";

const HEARTS = "meld QH KH AH";

function knowsTheHearts({ move, select: selected }) {
  if (move === HEARTS) return preview({ hand: "3S 9C", table: ["QH KH AH"], opening_points: 31 });
  return preview({ melds: selected.split(" ").length === 3 ? [HEARTS] : [], discards: ["3S"] });
}

test("a meld is a draft over the scene until the discard, and Undo takes it back", async () => {
  const { turn, sent } = await turnAt(state({ drawn: true }), knowsTheHearts);
  select(turn, "QH", "KH", "AH");
  await actions.lay(turn);
  const picture = pictureOf(turn.state, turn, {});
  assert.deepEqual(picture.melds, [{ cards: "QH KH AH", isLit: false, isDraft: true }]);
  assert.deepEqual([picture.seats[0].cards, picture.meter.opening_points], [2, 31]);
  await actions.undo(turn);
  assert.deepEqual(pictureOf(turn.state, turn, {}).melds, []);
  assert.ok(sent.every((frame) => frame.type === "preview"));
});

test("the discard sends the whole draft, at the number of the state that it was made on", async () => {
  const answer = (frame) => (frame.type === "move" ? { seq: 5 } : knowsTheHearts(frame));
  const { turn, sent } = await turnAt(state({ drawn: true }), answer);
  select(turn, "QH", "KH", "AH");
  await actions.lay(turn);
  select(turn, "3S");
  await actions.discard(turn);
  assert.deepEqual(sent.at(-1), { type: "move", seq: 5, move: `${HEARTS}; discard 3S` });
});

test("a step that the server refuses is told, and leaves the draft as it was", async () => {
  const { turn, refusals } = await turnAt(state(), ({ move }) => {
    if (move) throw new Refusal("You could not use it.");
    return preview();
  });
  assert.equal(await actions.take(turn), false);
  assert.deepEqual([refusals, turn.steps], [["You could not use it."], []]);
});

test("nothing is sent out of turn", async () => {
  const { turn, sent, refusals } = await turnAt(state({ turn: 1 }));
  await actions.draw(turn);
  assert.deepEqual([sent, refusals], [[], ["It is not your turn."]]);
});

test("a joker that is declared after the clock has ended the turn is not laid", async () => {
  const answer = () => preview({ melds: ["meld X=JH QH KH", "meld QH KH X=AH"] });
  const { turn } = await turnAt(state({ hand: "QH KH X 3S" }), answer, async ([first]) => {
    turn.receive(state({ seq: 7, turn: 1, moves: [[0, "discard 3S"]], hand: "QH KH X" }));
    return first;
  });
  select(turn, "QH", "KH", "X");
  await actions.lay(turn);
  assert.deepEqual(turn.steps, []);
});

test("a hint points at the cards to pick, and then at the button", async () => {
  const hint = { move: `${HEARTS}; discard 3S`, why: "It is a run." };
  const answer = (frame) => (frame.type === "hint" ? hint : preview());
  const { turn } = await turnAt(state({ drawn: true }), answer);
  await actions.hint(turn);
  select(turn, "QH", "9C");
  const { targets, advice } = pictureOf(turn.state, turn, {});
  assert.deepEqual(targets.cards.map((item) => item.card).sort(), ["9C", "AH", "KH"]);
  assert.equal(advice, hint.why);
  select(turn, "QH", "KH", "AH");
  assert.deepEqual(pictureOf(turn.state, turn, {}).targets, { button: "lay" });
});
