// @ts-check
// What is worth a motion and a sound, between one scene and the next.

/**
 * @import {Scene} from "./types.js"
 * @typedef {{kind: "deal" | "draw" | "opening" | "close" | "win", seat: number}} Happening
 */

/** @type {(before: Scene | null, scene: Scene) => Happening | null} */
export function happeningBetween(before, scene) {
  const { you, players, step } = scene;
  if (scene.status === "finished") {
    const hasWon = you !== null && players[you].place === 1 && before?.status === "playing";
    return hasWon ? { kind: "win", seat: you } : null;
  }
  if (scene.deal !== before?.deal) {
    // Someone who comes in the middle of a deal has missed the dealing.
    const isFresh = scene.dealer !== null && !scene.moves.length && !step;
    return isFresh ? { kind: "deal", seat: Number(scene.dealer) } : null;
  }
  if (step?.closes) return { kind: "close", seat: step.seat };
  const opener = players.findIndex(({ opened }, seat) => opened && !before.players[seat].opened);
  if (opener >= 0) return { kind: "opening", seat: opener };
  const mover = moverBetween(before, scene);
  return mover !== null && scene.stock === before.stock - 1 ? { kind: "draw", seat: mover } : null;
}

/** @type {(before: Scene, scene: Scene) => number | null} */
export const moverBetween = (before, scene) => scene.step?.seat ?? before.turn;
