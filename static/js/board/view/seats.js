// @ts-check
// The people round the table, with their cards and the mover's clock.

import { avatar } from "../../avatar.js";
import { cardRow } from "../../cards.js";
import { minutesAndSeconds } from "../../count-down.js";
import { element, fill, setAttributes, setText, unseen } from "../../dom.js";
import { part } from "../parts.js";

/** @import {clockOf, Seat} from "../model/seats.js" */

/** @param {HTMLElement} root */
export function seatsView(root) {
  const [far, near] = [part(root, "seats"), part(root, "my-seat")];
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();

  return {
    /** @param {Seat[]} seats */
    draw(seats) {
      // Every tap redraws the board, and few change a seat.
      const keys = seats.map((seat) => JSON.stringify(seat));
      if (keys.join() === [...drawn.keys()].join()) return;
      drawn = new Map(keys.map((key, index) => [key, drawn.get(key) ?? drawSeat(seats[index])]));
      const elements = [...drawn.values()];
      near.replaceChildren(...elements.slice(0, 1));
      far.replaceChildren(...elements.slice(1));
      root.dataset.players = String(seats.length);
    },

    /** @param {ReturnType<typeof clockOf>} clock */
    tick(clock) {
      const seat = [...drawn.values()].find((each) => "turn" in each.dataset);
      if (!seat) return;
      setText(seat.querySelector(".clock"), clock ? minutesAndSeconds(clock.seconds) : "");
      setAttributes(seat, { "data-ticking": clock !== null, "data-bank": clock?.isBank ?? false });
      seat.style.setProperty("--time-left", (clock?.share ?? 1).toFixed(2));
    },
  };
}

/** @type {(root: HTMLElement, seat: number) => Element | null} */
export const faceAt = (root, seat) => root.querySelector(`.seat[data-seat="${seat}"] .portrait`);

/** @type {(className: string, text: string) => HTMLElement | null} */
const word = (className, text) => (text ? element("span", { class: className }, text, " ") : null);

/** @param {Seat} seat */
function drawSeat(seat) {
  const portrait = element(
    "div",
    { class: "portrait" },
    avatar(seat.username, seat.isBot),
    seat.hand === null && seat.cards > 0 && fan(seat.cards),
  );
  const count = fill(ngettext("%(cards)s card", "%(cards)s cards", seat.cards), seat);
  const plate = element(
    "div",
    { class: "plate" },
    element("bdi", { class: "name" }, seat.name, " "),
    word("team", seat.pair),
    word("kind", seat.kind),
    word("level", seat.level),
    word("absence", seat.absence),
    word("dealer", seat.isDealer ? gettext("dealer") : ""),
    word("score", seat.score),
    word("progress", seat.progress),
    !seat.isOut && unseen(count),
  );
  const attributes = {
    class: "seat",
    "data-seat": seat.number,
    "data-spot": seat.spot,
    "data-turn": seat.isMoving,
    "data-bot": seat.isBot,
    "data-out": seat.isOut,
    "data-absent": Boolean(seat.absence),
    "aria-current": seat.isMoving && "true",
  };
  return element(
    "li",
    attributes,
    portrait,
    plate,
    seat.isMoving && element("span", { class: "clock", role: "timer" }),
    seat.hand !== null && cardRow(seat.hand),
  );
}

/** @param {number} cards */
function fan(cards) {
  const backs = Array.from({ length: cards }, (_, index) => {
    const back = element("i");
    back.style.setProperty("--from-the-middle", index - (cards - 1) / 2);
    return back;
  });
  const attributes = { class: "backs", "aria-hidden": "true" };
  return element("span", attributes, ...backs, element("b", {}, cards));
}
