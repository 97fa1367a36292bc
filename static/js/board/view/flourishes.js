// @ts-check
// The motion and the sound of a deal, a draw, an opening, a close and a win.

import { RANKS } from "../../cards.js";
import { element, fill } from "../../dom.js";
import { shortName } from "../../names.js";
import { playSound } from "../../sounds.js";
import { all, part } from "../parts.js";
import { airborne, fly, mayMove } from "./motion.js";
import { faceAt } from "./seats.js";

/**
 * @import {Happening} from "../model/happenings.js"
 * @import {Scene} from "../model/types.js"
 */

const DEALT_EVERY_MS = 45;
const ROUNDS_SHOWN = 4;
const CARDS_THROWN = 22;

/** @type {(root: HTMLElement, happening: Happening, scene: Scene) => void} */
export function flourish(root, { kind, seat }, { you, players }) {
  if (!document.hidden) playSound(kind);
  if (!mayMove()) return;
  const stock = part(root, "stock").getBoundingClientRect();
  const [isMe, name] = [seat === you, shortName(players[seat])];
  if (kind === "deal") deal(root, stock);
  if (kind === "win") throwTheDeck();
  if (kind === "draw" && !isMe)
    fly("back", stock, faceAt(root, seat)?.getBoundingClientRect() ?? stock);
  if (kind === "opening") {
    callOut(root, isMe ? gettext("You have opened!") : fill(gettext("%(name)s opens!"), { name }));
  }
  if (kind === "close") {
    callOut(root, isMe ? gettext("You close!") : fill(gettext("%(name)s closes!"), { name }));
  }
}

/** @type {(root: HTMLElement, stock: DOMRect) => void} */
function deal(root, stock) {
  all(root, ".held-card playing-card").forEach((card, index) => {
    fly("back", stock, card.getBoundingClientRect(), card, index * DEALT_EVERY_MS);
  });
  const faces = all(root, "#seats .portrait");
  for (let index = 0; index < faces.length * ROUNDS_SHOWN; index++) {
    const delay = (index * 13 * DEALT_EVERY_MS) / (faces.length * ROUNDS_SHOWN);
    fly("back", stock, faces[index % faces.length].getBoundingClientRect(), null, delay);
  }
}

/** @type {(root: HTMLElement, text: string) => void} */
function callOut(root, text) {
  const ribbon = element("p", { class: "call-out", "aria-hidden": "true" }, text);
  part(root, "felt").append(ribbon);
  const frames = { opacity: [0, 1, 1, 0], scale: [0.6, 1, 1, 1.1], offset: [0, 0.15, 0.8, 1] };
  ribbon.animate(frames, 1400).onfinish = () => ribbon.remove();
}

function throwTheDeck() {
  const width = Math.min(innerWidth, innerHeight) / 9;
  for (let index = 0; index < CARDS_THROWN; index++) {
    const card = airborne(`${RANKS.at(-(index % 4))}${"HCDS"[index % 4]}`, width);
    const [across, spin] = [Math.random() - 0.5, 720 * (Math.random() - 0.5)];
    /** @type {(share: number, y: number, easing: string) => Keyframe} */
    const at = (share, y, easing) => ({
      transform: `translate(${innerWidth * (0.5 + across * share * 1.5)}px, ${y}px) rotate(${spin * share}deg)`,
      easing,
    });
    const [floor, top] = [innerHeight + 2 * width, innerHeight * 0.4 * Math.random()];
    const path = [at(0, floor, "ease-out"), at(0.5, top, "ease-in"), at(1, floor, "linear")];
    const flight = card.animate(path, { duration: 1900, delay: index * 40, fill: "both" });
    flight.onfinish = () => card.remove();
  }
}
