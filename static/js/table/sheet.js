// The score sheet between deals, which at the end also holds the result.

import { teamsOf } from "../board/model/seats.js";
import { describeMove } from "../board/model/words.js";
import { cardRow, cardSymbol } from "../cards.js";
import { minutesAndSeconds } from "../count-down.js";
import { byId, element, fill, setText } from "../dom.js";
import { drawResult, verdict } from "./result.js";
import { drawScoreLines } from "./score-lines.js";
import { toggleSide } from "./side.js";
import { isLesson } from "./words.js";

// A spectator may be across the room, and the next deal is already under way.
const SPECTATORS_READ_MS = 10_000;

const sheet = byId("sheet");
let shown = null;
let drawnFrom = "";
let written = "null";
let wasReading = false;
let closing = null;
let cover = null;

/** `toggled` is told when the sheet opens and when it closes. */
export function watchSheet(toggled) {
  cover = toggled;
  byId("close-sheet").addEventListener("click", closeSheet);
}

export function drawSheet(scene) {
  const before = shown;
  shown = scene;
  const isOver = scene.status === "finished";
  byId("open-sheet").hidden = isOver || !scene.sheet;
  if (!isOver && !scene.sheet) return;

  const isMyTurn = scene.you !== null && scene.turn === scene.you;
  const isChoosing = scene.re_entry !== null && isMyTurn;
  byId("re-entry").hidden = !isChoosing;
  byId("close-sheet").hidden = isOver || isChoosing;
  setText(
    byId("close-sheet"),
    isMyTurn ? gettext("Continue: it is your turn") : gettext("Continue"),
  );
  setText(byId("re-enter"), fill(gettext("Re-enter at %(total)s"), { total: scene.re_entry }));
  if (isChoosing) setText(byId("re-entry-text"), reEntryOffer(scene));
  // A re-entry changes a line of a sheet that is already open.
  if (written !== JSON.stringify(scene.sheet)) drawReckoning(scene);

  const edition = isOver ? `result ${scene.seq}` : `deal ${scene.sheet.deal} ${isChoosing}`;
  if (drawnFrom !== edition) {
    drawnFrom = edition;
    setText(byId("sheet-title"), isOver ? verdict(scene) : dealTitle(scene));
    byId("result").hidden = !isOver;
    if (isOver) drawResult(scene);
    byId("last-deal").hidden = !(isOver && scene.sheet);
    if (scene.sheet) setText(byId("last-deal"), dealTitle(scene));
    // Someone who reloads in the middle of a deal has read it already.
    if (isOver || isChoosing || before || !scene.moves.length) openSheet();
    if (scene.you === null) closing = setTimeout(closeSheet, SPECTATORS_READ_MS);
  }
  tickSheet(scene);
}

function drawReckoning(scene) {
  written = JSON.stringify(scene.sheet);
  byId("reckoning").hidden = false;
  drawScoreLines(byId("score-lines"), scene);
  const seats = teamsOf(scene).flat();
  const hands = [...scene.sheet.hands].sort(
    (a, b) => seats.indexOf(a.seat) - seats.indexOf(b.seat),
  );
  byId("hands").replaceChildren(...hands.map((hand) => row(scene, hand)));
}

/** The sheet stays for as long as the player's clock waits for it, and never hides one that runs. */
export function tickSheet(scene) {
  const isMyTurn = scene.you !== null && scene.turn === scene.you && scene.re_entry === null;
  const left = isMyTurn ? scene.clock.reading - (Date.now() - scene.receivedAt) / 1000 : 0;
  const isReading = left > 0;
  byId("reading-clock").hidden = !isReading;
  const time = minutesAndSeconds(left);
  setText(byId("reading-clock"), fill(gettext("Your clock starts in %(time)s."), { time }));
  if (wasReading && !isReading) closeSheet();
  wasReading = isReading;
}

function reEntryOffer({ players, you, target, re_entry: total }) {
  const pattern = gettext(
    "You have %(points)s points, and the limit is %(target)s. Once in a match you may come back in, at the highest total still in play: %(total)s.",
  );
  return fill(pattern, { points: players[you].points, target, total });
}

export function openSheet() {
  sheet.hidden = false;
  cover(true);
  clearTimeout(closing);
  showTheLatestLine();
  // Someone who is writing in the chat is left to finish.
  if (document.activeElement.matches("input")) return;
  toggleSide(false);
  sheet.focus();
}

function showTheLatestLine() {
  const [body, lines] = [byId("sheet-body"), byId("score-lines")];
  const below = lines.offsetTop + lines.offsetHeight - body.clientHeight;
  body.scrollTop = shown.status === "finished" ? 0 : below;
}

export function closeSheet() {
  if (sheet.hidden || shown.status === "finished" || !byId("re-entry").hidden) return;
  sheet.hidden = true;
  cover(false);
}

function dealTitle({ sheet: { deal, closer }, players, you, pairs }) {
  if (closer === null) return fill(gettext("Deal %(deal)s is blocked"), { deal });
  if (closer === you) return fill(gettext("You close deal %(deal)s"), { deal });
  const { name } = players[closer];
  if (pairs && you === (closer + 2) % 4) {
    return fill(gettext("%(name)s closes deal %(deal)s for your pair"), { deal, name });
  }
  return fill(gettext("%(name)s closes deal %(deal)s"), { deal, name });
}

function row(scene, hand) {
  const player = scene.players[hand.seat];
  const score = hand.cards ? fill(gettext("pays %(pays)s"), hand) : gettext("closes");
  const back = fill(gettext("%(total)s, re-entered at %(re_entered_at)s"), hand);
  const { closing_move: closing, doubled } = scene.sheet;
  const account = hand.cards
    ? reckoning(hand, doubled)
    : fill(gettext("Closing turn: %(move)s."), { move: describeMove(closing, cardSymbol) });
  return element(
    "li",
    {},
    element("div", { class: "line" }, element("bdi", {}, player.name), element("span", {}, score)),
    hand.re_entered_at !== null && element("strong", { class: "re-entered" }, back),
    hand.cards !== "" && cardRow(hand.cards),
    element("small", {}, account),
  );
}

function reckoning({ opened, values, pays }, isDoubled) {
  if (!pays) return gettext("Pays nothing, since the partner closed.");
  const single = isDoubled ? pays / 2 : pays;
  if (opened && values.length === 1 && !isDoubled) return "";
  const sum = opened
    ? [...new Set([values.join(" + "), String(single)])].join(" = ")
    : fill(gettext("Had not opened: %(pays)s, whatever the cards."), { pays: single });
  return isDoubled ? `${sum} ${gettext("(doubled: closed from the hand)")}` : sum;
}

export function showRematchOffer(name) {
  if (isLesson) return;
  byId("rematch-offer").hidden = name === null;
  setText(byId("rematch-offer"), fill(gettext("%(name)s would like a rematch."), { name }));
}
