// @ts-check
// All that the board shows: a scene, with the player's own draft laid over it.

import { split } from "../../cards.js";
import { coachingFor, targetsFor } from "./coaching.js";
import { headingFor, promptFor } from "./prompt.js";
import { seatsOf } from "./seats.js";

/**
 * @import {Turn} from "./turn.js"
 * @import {Preview, Scene} from "./types.js"
 * @typedef {ReturnType<typeof pictureOf>} Picture
 */

/**
 * @param {Scene} scene
 * @param {Turn} turn
 * @param {{dragged?: string | null, connected?: string[] | null, isLesson?: boolean}} page
 */
export function pictureOf(scene, turn, { dragged = null, connected = null, isLesson = false }) {
  const me = scene.you === null ? null : scene.players[scene.you];
  const isMyMove = scene === turn.state && turn.isMine;
  const preview = isMyMove ? turn.preview : null;
  const cards = dragged ? [dragged] : turn.selection;
  const mayDiscard = cards.length === 1 && Boolean(preview?.discards.includes(cards[0]));
  const canLay = isMyMove && turn.canLay;
  // Cards that make a meld together are not offered places one by one.
  const places = preview && (dragged || !canLay) ? cards.flatMap((c) => turn.placesFor(c)) : [];
  const coaching = isMyMove ? coachingFor(turn) : null;
  return {
    status: scene.status,
    isWatching: me?.place !== null,
    isMyMove,
    heading: headingFor(scene),
    prompt: isLesson && isMyMove ? "" : promptFor(scene, turn, connected),
    seats: seatsOf(withDraft(scene, preview), connected),
    melds: (preview?.table ?? scene.table).map((meld, index) => ({
      cards: meld,
      isLit: places.some((step) => step.endsWith(` ${index + 1}`)),
      isDraft: scene.table[index] !== meld,
    })),
    meter: preview && !me?.opened ? preview : null,
    stock: scene.stock,
    pile: preview?.pile ?? scene.pile,
    hand: handIn(scene, turn),
    /** The server's reason, for each card that may not be discarded. */
    held: preview?.held ?? {},
    mayDraw: isMyMove && !turn.hasDrawn,
    mayDrop: mayDiscard && dragged !== null,
    canLay,
    closes: Boolean(preview?.complete),
    offers: {
      lay: canLay || Boolean(preview?.complete),
      discard: mayDiscard,
      undo: turn.steps.length > 0,
    },
    hasHints: Boolean(scene.hints && me && scene.turn !== null && !isLesson),
    isHinting: turn.hint !== null,
    // Between one preview and the next the lesson's advice stays, so that the felt does not jump.
    advice: coaching?.advice ?? (isLesson && isMyMove ? null : (scene.remark ?? "")),
    targets: coaching ? targetsFor(coaching.step, turn.hand.held) : {},
  };
}

/** @type {(scene: Scene, preview: Preview | null) => Scene} */
function withDraft(scene, preview) {
  if (!preview) return scene;
  const draft = { cards: split(preview.hand).length, opened: preview.opened };
  const players = scene.players.map((player, seat) =>
    seat === scene.you ? { ...player, ...draft } : player,
  );
  return { ...scene, players };
}

/**
 * Null keeps the hand as it is drawn: a new deal's waits until the last one has been played out.
 * @param {Scene} scene
 * @param {Turn} turn
 */
function handIn(scene, turn) {
  if (scene.step?.closes && scene.step.seat === scene.you) return [];
  return scene.deal === turn.state?.deal ? turn.hand.held : null;
}
