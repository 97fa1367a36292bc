// Turns the server's states into scenes, so that another player's turn is seen step by step.
// A scene has a state's shape; one from the middle of a turn also has `step`.

import { split } from "../cards.js";

const STEP_MS = 750;
const CLOSING_MS = 1600;
const HURRIED_MS = 120;

export class Playback {
  #show;
  #latest = null;
  #waiting = [];
  #timer = null;

  constructor(show) {
    this.#show = show;
  }

  push(state) {
    this.#waiting.push(...stepsBetween(this.#latest, state), state);
    this.#latest = state;
    if (document.hidden) this.skip();
    else if (this.#timer === null) this.#next();
  }

  /** The player wants to act, and must see the table as it is. */
  skip() {
    if (!this.#waiting.length) return;
    clearTimeout(this.#timer);
    this.#waiting = [this.#latest];
    this.#next();
  }

  #next() {
    this.#timer = null;
    while (this.#waiting.length) {
      const scene = this.#waiting.shift();
      this.#show(scene);
      if (!scene.step) continue;
      const isBehind = this.#waiting.filter((other) => !other.step).length > 2;
      const pause = scene.step.closes ? CLOSING_MS : STEP_MS;
      this.#timer = setTimeout(() => this.#next(), isBehind ? HURRIED_MS : pause);
      return;
    }
  }
}

function stepsBetween(before, state) {
  const seat = before?.turn ?? null;
  if (seat === null || seat === state.you || before.re_entry !== null) return [];
  const closes = state.sheet?.deal === before.deal && state.sheet.closer === seat;
  const turns = state.moves.slice(before.moves.length).filter(([, move]) => move !== "draw");
  const isNextTurn =
    state.deal === before.deal ? turns.length === 1 : closes && !state.moves.length;
  if (!isNextTurn) return [];

  const scenes = [];
  let scene = { ...before, clock: {} };
  for (const { step, table } of state.last_turn) {
    const splits = step.startsWith("attach") && table.length > scene.table.length;
    scene = { ...afterStep(scene, seat, step, table), step: { seat, text: step, splits } };
    scenes.push(scene);
  }
  // An ordinary turn's last step is the new state itself.
  if (closes) scene.step.closes = true;
  else scenes.pop();
  return scenes;
}

function afterStep(scene, seat, step, table) {
  const [verb, ...words] = split(step);
  const pile = split(scene.pile);
  if (verb === "take") pile.pop();
  if (verb === "discard") pile.push(words[0]);
  const gained = { take: 1, meld: -words.length, attach: -1, swap: 0, discard: -1 }[verb];
  return {
    ...scene,
    table: table ?? scene.table,
    pile: pile.join(" "),
    players: scene.players.map((player, index) =>
      index === seat ? { ...player, cards: player.cards + gained } : player,
    ),
  };
}
