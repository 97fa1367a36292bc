import assert from "node:assert/strict";
import { test } from "node:test";
import { clockOf, seatsOf } from "../../static/js/board/model/seats.js";
import { player, state } from "./tables.js";

const places = (scene) => seatsOf(scene, null).map(({ name, spot }) => `${name} ${spot}`);

test("play goes clockwise from the reader, and a spectator sits behind the first seat", () => {
  const players = [..."ABCD"].map((name) => player(name));
  assert.deepEqual(places(state({ players, you: 2 })), ["C s", "D w", "A n", "B e"]);
  assert.deepEqual(places(state({ players, you: null })), ["A s", "B w", "C n", "D e"]);
});

test("a seat is told in words", () => {
  const players = [
    player("Anna", { points: 130, opened: true }),
    player("Bot Re", { bot: true, points: 1 }),
    player("Lina (ospite 7)", { guest: true }),
    player("Gino", { place: 4, left: "resign" }),
  ];
  const words = seatsOf(state({ players, bot_level: "expert" }), ["Anna"]).map((seat) =>
    [seat.name, seat.kind, seat.level, seat.absence, seat.score, seat.progress]
      .filter(Boolean)
      .join(", "),
  );
  assert.deepEqual(words, [
    "Anna, 130 points, has opened",
    "Re, bot, expert, 1 point",
    "Lina, guest, not here, 0 points",
    "Gino, 0 points, resigned",
  ]);
});

test("the clock waits for the reading, runs through the turn, and then through the bank", () => {
  const clock = { turn: 70, reading: 30, bank: 60 };
  const at = (seconds) =>
    clockOf(state({ clock, receivedAt: 0, turn_seconds: 40 }), seconds * 1000);
  assert.deepEqual(at(10), { seconds: 40, share: 1, isBank: false });
  assert.deepEqual(at(60), { seconds: 10, share: 0.25, isBank: false });
  assert.deepEqual(at(85), { seconds: 45, share: 1, isBank: true });
  assert.equal(at(500).seconds, 0);
  assert.equal(clockOf(state({ clock: { turn: null } }), 0), null);
});
