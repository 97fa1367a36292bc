// @ts-check
// Turns the server's states into scenes, so that another player's turn is seen step by step.

import { split } from "../../cards.js";

/** @import {Scene} from "./types.js" */

const STEP_MS = 750;
const CLOSING_MS = 1600;
const HURRIED_MS = 120;

export class Playback {
  #show;
  /** @type {Scene | null} */
  #latest = null;
  /** @type {Scene[]} */
  #waiting = [];
  /** @type {number | undefined} */
  #timer;

  /** @param {(scene: Scene) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {Scene} state */
  push(state) {
    this.#waiting.push(...(this.#latest ? stepsBetween(this.#latest, state) : []), state);
    this.#latest = state;
    if (this.#timer === undefined) this.#next();
  }

  /** Straight to the table as it is. */
  skip() {
    if (!this.#waiting.length) return;
    clearTimeout(this.#timer);
    this.#waiting = this.#waiting.slice(-1);
    this.#next();
  }

  #next() {
    this.#timer = undefined;
    for (let scene = this.#waiting.shift(); scene; scene = this.#waiting.shift()) {
      this.#show(scene);
      if (!scene.step) continue;
      const isBehind = this.#waiting.filter((other) => !other.step).length > 2;
      const pause = scene.step.closes ? CLOSING_MS : STEP_MS;
      this.#timer = setTimeout(() => this.#next(), isBehind ? HURRIED_MS : pause);
      return;
    }
  }
}

/** @type {(before: Scene, state: Scene) => Scene[]} */
function stepsBetween(before, state) {
  const seat = before.turn;
  if (seat === null || before.re_entry !== null) return [];
  const closes = state.sheet?.deal === before.deal && state.sheet.closer === seat;
  const turns = state.moves.slice(before.moves.length).filter(([, move]) => move !== "draw");
  const isNextTurn =
    state.deal === before.deal ? turns.length === 1 : closes && !state.moves.length;
  if (!isNextTurn) return [];

  const scenes = [];
  let scene = { ...before, clock: {} };
  for (const { step, table } of state.last_turn ?? []) {
    const splits = step.startsWith("attach") && (table?.length ?? 0) > scene.table.length;
    scene = { ...afterStep(scene, seat, step, table), step: { seat, text: step, splits } };
    scenes.push(scene);
  }
  // An ordinary turn's last step is the new state itself.
  if (closes && scene.step) scene.step.closes = true;
  else scenes.pop();
  // The player has seen their own steps, as a draft.
  return seat === state.you ? scenes.filter(({ step }) => step?.closes) : scenes;
}

/** @type {(scene: Scene, seat: number, step: string, table: string[] | null) => Scene} */
function afterStep(scene, seat, step, table) {
  const [verb, ...words] = split(step);
  const pile = split(scene.pile);
  if (verb === "take") pile.pop();
  if (verb === "discard") pile.push(words[0]);
  /** @type {Record<string, number>} */
  const gained = { take: 1, meld: -words.length, attach: -1, swap: 0, discard: -1 };
  return {
    ...scene,
    table: table ?? scene.table,
    pile: pile.join(" "),
    players: scene.players.map((player, index) =>
      index === seat ? { ...player, cards: player.cards + gained[verb] } : player,
    ),
  };
}
