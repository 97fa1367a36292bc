// @ts-check
// Who sits where, what is said of each, and how long the mover has left.

import { fill } from "../../dom.js";
import { shortName } from "../../names.js";
import { departure } from "./words.js";

/**
 * @import {Player, Scene} from "./types.js"
 * @typedef {ReturnType<typeof seatsOf>[number]} Seat
 */

// Clockwise, by the number of players, from the near side of the table.
const SPOTS = [
  ["s", "n"],
  ["s", "nw", "ne"],
  ["s", "w", "n", "e"],
  ["s", "w", "nw", "ne", "e"],
  ["s", "w", "nw", "n", "ne", "e"],
];

/**
 * In playing order, from the nearest.
 * @param {Scene} scene
 * @param {string[] | null} connected
 */
export function seatsOf(scene, connected) {
  const { players } = scene;
  const nearest = scene.you ?? scene.nearest ?? 0;
  return (SPOTS[players.length - 2] ?? []).map((spot, index) => {
    const number = (nearest + index) % players.length;
    const player = players[number];
    const isOut = player.place !== null;
    return {
      number,
      spot,
      username: player.username,
      name: shortName(player),
      isBot: player.bot,
      cards: isOut ? 0 : player.cards,
      hand: player.hand ?? null,
      kind: kindOf(player),
      pair: pairOf(number, scene),
      level: player.bot ? levelAt(scene) : "",
      absence: isOut ? "" : absenceOf(player, scene, connected),
      score: scoreOf(player, scene),
      progress: progressOf(player),
      isDealer: number === scene.dealer,
      isMoving: number === scene.turn,
      isOut,
    };
  });
}

/**
 * The seats that score together: each by itself, or the two pairs.
 * @type {(scene: Scene) => number[][]}
 */
export function teamsOf({ players, pairs }) {
  const seats = [...players.keys()];
  return pairs ? [0, 1].map((seat) => [seat, seat + 2]) : seats.map((seat) => [seat]);
}

/** @type {(seat: number, scene: Scene) => string} */
function pairOf(seat, { pairs, you }) {
  if (!pairs) return "";
  if (you === null) return fill(gettext("pair %(number)s"), { number: (seat % 2) + 1 });
  return seat === (you + 2) % 4 ? gettext("your partner") : "";
}

/** @param {Player} player */
function kindOf({ bot, guest, username }) {
  if (bot) return gettext("bot");
  // One who gave no name is called "Guest" already.
  return guest && !username.startsWith("(") ? gettext("guest") : "";
}

/** @param {Scene} scene */
export function levelAt({ bot_level: level }) {
  /** @type {Record<string, string>} */
  const levels = {
    easy: gettext("easy"),
    medium: gettext("medium"),
    expert: gettext("expert"),
    master: gettext("master"),
  };
  return levels[level] ?? level;
}

/** @type {(player: Player, scene: Scene, connected: string[] | null) => string} */
function absenceOf(player, scene, connected) {
  if (player.away) return scene.stand_ins ? gettext("a bot plays") : gettext("away");
  const isHere = player.bot || (connected?.includes(player.username) ?? true);
  return isHere ? "" : gettext("not here");
}

/** @type {(player: Player, scene: Scene) => string} */
function scoreOf({ points, deals_won: won }, { mode, target }) {
  if (mode === "points") {
    return fill(ngettext("%(points)s point", "%(points)s points", points), { points });
  }
  return target === 1 ? "" : fill(ngettext("%(won)s win", "%(won)s wins", won), { won });
}

/** @param {Player} player */
function progressOf(player) {
  if (player.place !== null) return departure(player) ?? gettext("out");
  if (player.pays) return fill(gettext("pays %(pays)s"), player);
  return player.opened ? gettext("has opened") : "";
}

/**
 * @param {Scene} scene
 * @param {number} now By `Date.now`, since `performance.now` stands still while a phone sleeps.
 */
export function clockOf({ clock, receivedAt = 0, turn_seconds: whole = 1 }, now) {
  if (typeof clock.turn !== "number") return null;
  // It waits while the player may be reading the score sheet.
  const left = clock.turn - Math.max((now - receivedAt) / 1000, clock.reading ?? 0);
  if (left > 0) return { seconds: left, share: Math.min(1, left / whole), isBank: false };
  return { seconds: Math.max(0, (clock.bank ?? 0) + left), share: 1, isBank: true };
}
