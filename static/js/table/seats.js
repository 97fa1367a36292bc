// The players around the table, with their clocks.

import { minutesAndSeconds } from "../count-down.js";
import { byId, element, fill, setAttributes, setText, unseen } from "../dom.js";
import { bareName } from "./names.js";
import { departure } from "./words.js";

const BOTS_FIRST_NAME = "Bot";

export const seatElement = (seat) => document.querySelector(`.seat[data-seat="${seat}"]`);

export function drawSeats(scene, connected) {
  const { you, players } = scene;
  // The others in playing order, from the one who plays after this player.
  const seats = players.map((_, index) => (index + (you ?? -1) + 1) % players.length);
  const draw = (seat) => drawSeat(scene, seat, connected);
  byId("seats").replaceChildren(...seats.filter((seat) => seat !== you).map(draw));
  byId("my-seat").replaceChildren(...seats.filter((seat) => seat === you).map(draw));
  tickSeats(scene);
}

export function tickSeats(scene) {
  const elapsed = (Date.now() - scene.receivedAt) / 1000;
  scene.players.forEach((player, seat) => {
    const clock = seatElement(seat)?.querySelector(".clock");
    if (!clock) return;
    const isRunning = seat === scene.turn && typeof scene.clock.turn === "number";
    // It stands still while the player may be reading the score sheet.
    const turnLeft = isRunning ? scene.clock.turn - Math.max(elapsed, scene.clock.reading) : 0;
    const bankLeft = isRunning ? scene.clock.bank + turnLeft : player.bank;
    setAttributes(clock, { "data-bank": isRunning && turnLeft <= 0 });
    const isShown = isRunning || (seat !== scene.turn && player.bank > 0);
    setText(clock, isShown ? minutesAndSeconds(turnLeft > 0 ? turnLeft : bankLeft) : "");
  });
}

/** A short mark for the eye, and its meaning for the ear and the pointer. */
function mark(className, shown, meaning) {
  const sign = element("span", { "aria-hidden": "true" }, shown);
  return element("span", { class: className, title: meaning }, sign, unseen(`${meaning}. `));
}

function drawSeat(scene, seat, connected) {
  const player = scene.players[seat];
  const isOut = player.place !== null;
  const heading = element(
    "div",
    { class: "line" },
    linkMark(scene, player, connected),
    player.guest && guestMark(scene),
    element("bdi", { class: "name" }, shortName(player)),
    seat === scene.dealer && mark("badge", pgettext("dealer's initial", "D"), gettext("Dealer")),
  );
  const figures = element(
    "div",
    { class: "line" },
    ...(isOut ? [outcome(player)] : inPlay(player)),
    scoreMark(scene, player),
    !isOut && element("span", { class: "clock", role: "timer" }),
  );
  const attributes = {
    class: "seat",
    "data-seat": seat,
    "data-turn": seat === scene.turn,
    "data-out": isOut,
    "aria-current": seat === scene.turn && "true",
  };
  return element("li", attributes, element("div", {}, heading, figures));
}

/** A badge says the rest, and a seat has little room. */
function shortName({ bot, username }) {
  return bot ? username.replace(`${BOTS_FIRST_NAME} `, "") : bareName(username);
}

function guestMark({ players }) {
  // At a larger table the whole word would leave no room for the name.
  if (players.length > 3) return mark("badge", pgettext("guest's initial", "G"), gettext("guest"));
  return element("span", { class: "badge" }, gettext("guest"));
}

function linkMark(scene, player, connected) {
  if (player.bot) return mark("badge", BOTS_FIRST_NAME, gettext("Computer player"));
  if (player.away && scene.stand_ins) {
    return mark("badge away", BOTS_FIRST_NAME, gettext("Away: the computer is playing this hand"));
  }
  if (player.away) return mark("badge away", gettext("away"), gettext("Away"));
  const isHere = connected?.includes(player.username) ?? true;
  const link = mark("link", "", isHere ? gettext("Connected") : gettext("Not connected"));
  setAttributes(link, { "data-connected": isHere });
  return link;
}

function inPlay({ cards, opened }) {
  const count = fill(ngettext("%(cards)s card", "%(cards)s cards", cards), { cards });
  return [
    mark("card-count", String(cards), count),
    opened
      ? mark("badge opened", "40", gettext("Has opened"))
      : unseen(`${gettext("Has not opened")}. `),
  ];
}

function outcome(player) {
  return element("span", { class: "outcome" }, departure(player) ?? gettext("out"));
}

function scoreMark(scene, { points, deals_won: won }) {
  const meaning = fill(gettext("Deals won: %(won)s. Points paid: %(points)s"), { won, points });
  return mark("score", scene.mode === "points" ? `${points}p` : `★${won}`, meaning);
}
