// The score sheet between deals, and the result at the end.

import { cardRow, cardSymbol } from "../cards.js";
import { byId, element, fill, setText } from "../dom.js";
import { isLesson } from "./coach.js";
import { toggleSide } from "./side.js";
import { departure, describeMove } from "./words.js";

const sheet = byId("sheet");
let shown = null;
let drawnFrom = "";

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
  // The next deal does not wait for the sheet to be read.
  setText(
    byId("close-sheet"),
    isMyTurn ? gettext("Continue: it is your turn") : gettext("Continue"),
  );
  setText(byId("re-enter"), fill(gettext("Re-enter at %(total)s"), { total: scene.re_entry }));

  const edition = isOver ? `result ${scene.seq}` : `deal ${scene.sheet.deal} ${isChoosing}`;
  if (drawnFrom !== edition) {
    drawnFrom = edition;
    setText(byId("sheet-title"), isOver ? verdict(scene) : dealTitle(scene));
    byId("hands").replaceChildren(...(scene.sheet?.hands ?? []).map((hand) => row(scene, hand)));
    byId("result").hidden = !isOver;
    if (isOver) drawResult(scene);
    // Someone who reloads in the middle of a deal has read it already.
    if (isOver || isChoosing || before || !scene.moves.length) openSheet();
  } else if (!isOver && scene.table.length && !before.table.length) {
    closeSheet();
  }
}

export function openSheet() {
  sheet.hidden = false;
  // Someone who is writing in the chat is left to finish.
  if (document.activeElement.matches("input")) return;
  toggleSide(false);
  sheet.focus();
}

export function closeSheet() {
  if (shown?.status !== "finished" && byId("re-entry").hidden) sheet.hidden = true;
}

function dealTitle({ sheet: { deal, closer }, players, you }) {
  if (closer === null) return fill(gettext("Deal %(deal)s is blocked"), { deal });
  if (closer === you) return fill(gettext("You close deal %(deal)s"), { deal });
  return fill(gettext("%(name)s closes deal %(deal)s"), { deal, name: players[closer].name });
}

function verdict(scene) {
  if (scene.void) {
    return scene.deal ? gettext("This match has no result") : gettext("This table has closed");
  }
  if (scene.ruled) return gettext("Staff have decided the result");
  const [winner, level] = scene.players.filter((player) => player.place === 1);
  if (level) return gettext("First place is shared");
  const isLevel = (other) =>
    other !== winner && !other.left && other.deals_won === winner.deals_won;
  const isOnPoints = scene.mode === "deals" && !scene.tie_break && scene.players.some(isLevel);
  if (winner === scene.players[scene.you]) {
    return isOnPoints ? gettext("You win on fewer points paid!") : gettext("You win!");
  }
  if (isOnPoints) return fill(gettext("%(name)s wins on fewer points paid"), winner);
  return fill(gettext("%(name)s wins"), winner);
}

function profileLink(name) {
  const text = element("bdi", {}, name);
  // A name with a space is that of an account since deleted, and the lesson has no accounts.
  const hasProfile = !name.includes(" ") && !isLesson;
  return hasProfile ? element("a", { href: `/players/${encodeURIComponent(name)}/` }, text) : text;
}

function drawResult(scene) {
  const rows = [...scene.players]
    .sort((a, b) => a.place - b.place)
    .map((player) => {
      const tags = [player.bot && gettext("bot"), departure(player)].filter(Boolean);
      return element(
        "tr",
        { class: player === scene.players[scene.you] && "mine" },
        element("td", {}, player.place),
        element(
          "td",
          { class: "name" },
          player.bot ? element("bdi", {}, player.name) : profileLink(player.name),
          ...tags.flatMap((tag) => [" ", element("span", { class: "tag" }, tag)]),
        ),
        element("td", {}, player.deals_won),
        element("td", {}, player.points),
      );
    });
  byId("places").tBodies[0].replaceChildren(...rows);
  byId("places").hidden = scene.void;
  byId("last-deal").hidden = !scene.sheet;
  if (scene.sheet) setText(byId("last-deal"), dealTitle(scene));
  byId("rematch")?.toggleAttribute("hidden", scene.you === null || !scene.deal);
  byId("replay")?.toggleAttribute("hidden", !scene.deal);
}

function row(scene, hand) {
  const player = scene.players[hand.seat];
  const figures = { pays: hand.pays, total: player.points };
  const score = fill(gettext("%(pays)s to pay · total %(total)s"), figures);
  const { closing_move: closing, doubled } = scene.sheet;
  const account = hand.cards
    ? reckoning(hand, doubled)
    : fill(gettext("Closing turn: %(move)s."), { move: describeMove(closing, cardSymbol) });
  return element(
    "li",
    {},
    element("div", { class: "line" }, element("bdi", {}, player.name), element("span", {}, score)),
    hand.cards !== "" && cardRow(hand.cards),
    element("small", {}, account),
  );
}

function reckoning({ opened, values, pays }, isDoubled) {
  const single = isDoubled ? pays / 2 : pays;
  if (opened && values.length === 1 && !isDoubled) return "";
  const sum = opened
    ? [...new Set([values.join(" + "), String(single)])].join(" = ")
    : fill(gettext("Had not opened: %(pays)s, whatever the cards."), { pays: single });
  return isDoubled ? `${sum} ${gettext("(doubled: closed from the hand)")}` : sum;
}

export function showRematchOffer({ name }) {
  if (shown.you === null || name === shown.players[shown.you].name) return;
  byId("rematch-offer").hidden = false;
  setText(byId("rematch-offer"), fill(gettext("%(name)s would like a rematch."), { name }));
}

byId("close-sheet").addEventListener("click", closeSheet);
