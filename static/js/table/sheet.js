// The score sheet between deals, and the result at the end.

import { avatar } from "../avatar.js";
import { teamsOf } from "../board/model/seats.js";
import { departure, describeMove } from "../board/model/words.js";
import { cardRow, cardSymbol } from "../cards.js";
import { minutesAndSeconds } from "../count-down.js";
import { byId, element, fill, setText } from "../dom.js";
import { drawScoreLines } from "./score-lines.js";
import { toggleSide } from "./side.js";
import { whyOut, whyVoid } from "./standing.js";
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
let hasCalledTheCoach = false;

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

function verdict(scene) {
  if (scene.void) {
    return scene.deal ? gettext("This match has no result") : gettext("This table has closed");
  }
  if (scene.ruled) return gettext("The organisers have decided the result");
  const [[winner, partner], ...others] = byPlace(scene);
  if (others[0][0].place === 1) return gettext("First place is shared");
  const isLevel = (team) => team.every((one) => !one.left && one.deals_won === winner.deals_won);
  const isOnPoints = scene.mode === "deals" && !scene.tie_break && others.some(isLevel);
  if (partner) {
    const names = { name: winner.name, partner: partner.name };
    const isOurs = scene.players[scene.you]?.place === 1;
    if (isOnPoints)
      return fill(gettext("%(name)s and %(partner)s win on fewer points paid"), names);
    return isOurs
      ? gettext("Your pair wins!")
      : fill(gettext("%(name)s and %(partner)s win"), names);
  }
  if (winner === scene.players[scene.you]) {
    return isOnPoints ? gettext("You win on fewer points paid!") : gettext("You win!");
  }
  if (isOnPoints) return fill(gettext("%(name)s wins on fewer points paid"), winner);
  return fill(gettext("%(name)s wins"), winner);
}

/** The players in their teams, best first. */
function byPlace(scene) {
  const teams = teamsOf(scene).map((team) => team.map((seat) => scene.players[seat]));
  return teams.sort(([a], [b]) => a.place - b.place);
}

function profileLink({ name, username, bot }) {
  const text = element("bdi", {}, name);
  // The lesson has no accounts, and one that has been deleted is called by a number.
  if (bot || isLesson || /^Ex \d+$/.test(username)) return text;
  return element("a", { href: `/players/${encodeURIComponent(username)}/` }, text);
}

function drawResult(scene) {
  const why = scene.void ? whyVoid(scene) : scene.you !== null && whyOut(scene);
  byId("why").hidden = !why;
  setText(byId("why"), why || "");
  const winners = scene.players.filter((player) => player.place === 1);
  byId("winners").replaceChildren(...winners.map(({ username, bot }) => avatar(username, bot)));
  const rows = scene.void ? [] : byPlace(scene).map((team) => resultRow(scene, team));
  byId("places").tBodies[0].replaceChildren(...rows);
  byId("places").hidden = scene.void;
  byId("last-deal").hidden = !scene.sheet;
  if (scene.sheet) setText(byId("last-deal"), dealTitle(scene));
  byId("rematch")?.toggleAttribute("hidden", scene.you === null || !scene.deal);
  byId("share-result")?.toggleAttribute("hidden", scene.void);
  byId("replay")?.toggleAttribute("hidden", !scene.deal);
  if (scene.you !== null && scene.deal) callTheCoach(byId("review"));
}

function resultRow(scene, team) {
  const named = (player) => {
    const tags = [player.bot && gettext("bot"), departure(player) ?? wentOut(scene, player)];
    const shown = tags
      .filter(Boolean)
      .flatMap((tag) => [" ", element("span", { class: "tag" }, tag)]);
    return element("div", {}, profileLink(player), ...shown);
  };
  return element(
    "tr",
    { class: team.includes(scene.players[scene.you]) && "mine" },
    element("td", {}, team[0].place),
    element("td", { class: "name" }, ...team.map(named)),
    element("td", {}, team[0].deals_won),
    element("td", {}, team[0].points),
  );
}

/** Its script and styles are fetched only now, since a crowd opens its tables all at once. */
async function callTheCoach(box) {
  if (!box || hasCalledTheCoach) return;
  hasCalledTheCoach = true;
  document.head.append(element("link", { rel: "stylesheet", href: box.dataset.styles }));
  const { watchTheCoach } = await import("../coach.js");
  watchTheCoach(box)();
}

/** In a match to points the places go by who lasted longest, whatever the totals. */
function wentOut({ mode, sheet, players, ruled, pairs }, player) {
  const last = sheet?.lines.findLast(({ pays }) => pays[players.indexOf(player)] !== null);
  const isTold = mode === "points" && players.length > 2 && !pairs && !ruled && player.place > 1;
  return isTold && last && fill(gettext("out in deal %(deal)s"), last);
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
  if (!pays) return gettext("Their partner has closed.");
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
