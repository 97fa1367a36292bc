import assert from "node:assert/strict";
import { test } from "node:test";
import { happeningBetween } from "../../static/js/board/model/happenings.js";
import { Playback } from "../../static/js/board/model/playback.js";
import { player, state } from "./tables.js";

const STEPS = [
  { step: "meld QH KH AH", table: ["QH KH AH"] },
  { step: "discard 3S", table: null },
];
const opened = [player("Anna"), player("Bruno", { opened: true, cards: 9 })];
const brunosTurn = state({ turn: 1 });
const played = { moves: [[1, "meld QH KH AH; discard 3S"]], last_turn: STEPS, players: opened };
const closedBy = (closer) => state({ deal: 2, last_turn: STEPS, sheet: { deal: 1, closer } });

function play(context, ...states) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const scenes = [];
  const playback = new Playback((scene) => scenes.push(scene));
  for (const each of states) playback.push(each);
  const told = () => scenes.slice(1).map(({ step }) => step?.text ?? "state");
  const toTheEnd = () => {
    for (const _ of STEPS) context.mock.timers.tick(2000);
  };
  return { playback, scenes, told, toTheEnd };
}

test("another's turn is shown a step at a time", (context) => {
  const { scenes, told, toTheEnd } = play(context, brunosTurn, state(played));
  assert.deepEqual([told(), scenes[1].players[1].cards], [["meld QH KH AH"], 10]);
  toTheEnd();
  assert.deepEqual(told(), ["meld QH KH AH", "state"]);
});

test("someone who wants to act skips to the table as it is", (context) => {
  const { playback, scenes, told, toTheEnd } = play(context, brunosTurn, closedBy(1));
  playback.skip();
  toTheEnd();
  assert.deepEqual([told(), scenes.at(-1).deal], [["meld QH KH AH", "state"], 2]);
});

test("of one's own turn only a close is shown, before the next deal", (context) => {
  const { scenes, told, toTheEnd } = play(context, state(), closedBy(0));
  toTheEnd();
  assert.deepEqual(told(), ["discard 3S", "state"]);
  assert.deepEqual(happeningBetween(scenes[0], scenes[1]), { kind: "close", seat: 0 });
  assert.deepEqual(happeningBetween(scenes[1], scenes[2]), { kind: "deal", seat: 1 });
});

test("a draw, an opening and a win each happen once, and not on a reload", () => {
  const won = state({ status: "finished", players: [player("Anna", { place: 1 }), player("B")] });
  const drawn = state({ turn: 1, stock: 80, moves: [[1, "draw"]] });
  for (const [scene, kind, seat] of [
    [drawn, "draw", 1],
    [state(played), "opening", 1],
    [won, "win", 0],
  ]) {
    assert.deepEqual(happeningBetween(brunosTurn, scene), { kind, seat });
    assert.equal(happeningBetween(scene, scene), null);
    assert.equal(happeningBetween(null, scene), null);
  }
  assert.equal(happeningBetween(brunosTurn, { ...won, you: 1 }), null);
});
