// @ts-check
// The one board, for play, spectating, the lesson and the replay. model/ knows no page, view/ draws
// what the model says, and input/ turns taps, drags and keys into the model's actions.

import "../playing-card.js";
import { setAttributes } from "../dom.js";
import { watchDrops } from "./input/drops.js";
import { watchKeyboard } from "./input/keyboard.js";
import { watchTaps } from "./input/taps.js";
import { happeningBetween, moverBetween } from "./model/happenings.js";
import { pictureOf } from "./model/picture.js";
import { Playback } from "./model/playback.js";
import { clockOf } from "./model/seats.js";
import { Turn } from "./model/turn.js";
import { part } from "./parts.js";
import { drawControls, drawWords } from "./view/controls.js";
import { feltView } from "./view/felt.js";
import { flourish } from "./view/flourishes.js";
import { HandView } from "./view/hand.js";
import { chooseJoker } from "./view/joker.js";
import { withMotion } from "./view/motion.js";
import { faceAt, seatsView } from "./view/seats.js";

/**
 * @import {Happening} from "./model/happenings.js"
 * @import {Scene, Source} from "./model/types.js"
 *
 * @typedef {object} Controls What input/ acts on.
 * @property {HTMLElement} root
 * @property {Source} source
 * @property {Turn} turn
 * @property {HandView} hand
 * @property {() => void} attend Brings the table up to date before the player acts on it.
 * @property {(card: string | null) => void} showDragging
 */

/**
 * @param {HTMLElement} root Holds templates/games/_board.html.
 * @param {Source} source
 */
export function mountBoard(root, source) {
  const joker = /** @type {HTMLDialogElement} */ (part(root, "joker"));
  const [seats, drawFelt, hand] = [
    seatsView(root),
    feltView(root),
    new HandView(part(root, "hand")),
  ];
  /** @type {Parameters<typeof pictureOf>[2]} */
  const page = { isLesson: source.isLesson };
  /** @type {Scene | null} */
  let scene = null;
  /** @type {Happening | null} A deal that was made behind the score sheet. */
  let unseenDeal = null;

  const playback = new Playback(show);
  const turn = new Turn({
    code: source.code,
    request: async (frame) => source.request?.(frame),
    choose: (steps, suggested) => chooseJoker(joker, steps, suggested),
    changed: redraw,
    refused(message) {
      // In the lesson, cards that are left selected would stand in the way of its next step.
      if (source.isLesson) turn.hand.selectOnly([]);
      source.refused?.(message);
    },
  });

  function draw() {
    if (!scene) return;
    const picture = pictureOf(scene, turn, page);
    setAttributes(root, {
      "data-status": picture.status,
      "data-watching": picture.isWatching,
      "data-seated": scene.you !== null,
      "data-my-move": picture.isMyMove,
      "data-metered": picture.meter !== null,
    });
    seats.draw(picture.seats);
    tick();
    drawWords(root, picture);
    if (picture.hand) hand.draw(picture.hand, picture.held);
    drawFelt(picture);
    if (source.request) drawControls(root, picture, hand);
  }

  function redraw() {
    withMotion(root, draw, () => part(root, "stock"));
  }

  function tick() {
    if (scene) seats.tick(clockOf(scene, Date.now()));
  }

  /** @param {Scene} next */
  function show(next) {
    const before = scene;
    scene = next;
    const mover = before && moverBetween(before, next);
    if (before?.deal !== next.deal) draw();
    else if (mover === null || mover === next.you) redraw();
    else withMotion(root, draw, () => faceAt(root, mover));
    source.shown?.(next);
    const happening = happeningBetween(before, next);
    if (happening?.kind === "win" || !("covered" in root.dataset)) {
      if (happening) flourish(root, happening, next);
    } else if (happening?.kind === "deal") {
      unseenDeal = happening;
    }
  }

  if (source.request) {
    /** @type {Controls} */
    const controls = {
      root,
      source,
      turn,
      hand,
      attend() {
        playback.skip();
        unseenDeal = null;
        source.attended?.();
      },
      showDragging(card) {
        page.dragged = card;
        redraw();
      },
    };
    watchDrops(controls, watchTaps(controls));
    watchKeyboard(controls);
    setInterval(tick, 250);
  }

  return {
    /** The player's draft, and the latest state. */
    turn,

    /**
     * The next state of a live table. Others' turns are played out step by step.
     * @param {Scene} state
     */
    receive(state) {
      turn.receive(state);
      if (!turn.isMine) joker.close("");
      playback.push(state);
      if (document.hidden) playback.skip();
    },

    /** Any moment of a replay, at once. */
    show,

    /** @param {string[]} connected Who has the table open. */
    showPresence(connected) {
      page.connected = connected;
      draw();
    },

    /** @param {boolean} isCovered Whether something lies over the table. */
    cover(isCovered) {
      root.toggleAttribute("data-covered", isCovered);
      if (isCovered) return;
      if (unseenDeal && scene && !scene.table.length) flourish(root, unseenDeal, scene);
      unseenDeal = null;
    },
  };
}
