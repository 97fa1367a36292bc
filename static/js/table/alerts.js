// Getting the player's attention: refusals, announcements, the chime and the tab's title.

import { cardName } from "../cards.js";
import { byId, element, fill } from "../dom.js";
import { followOnce } from "../follow.js";
import { preferences } from "../preferences.js";
import { chime } from "./chime.js";
import { describeMove } from "./words.js";

const READING_MS = 7000;
const MOST_ANNOUNCEMENTS = 10;
const restingTitle = document.title;
let fading = null;

for (const alert of document.querySelectorAll("[data-fades]")) {
  setTimeout(() => alert.remove(), READING_MS);
}

export function showRefusal(message) {
  Object.assign(byId("refusal"), { hidden: false, textContent: message });
  clearTimeout(fading);
  fading = setTimeout(clearRefusal, READING_MS);
}

export function clearRefusal() {
  byId("refusal").hidden = true;
}

/** For screen readers alone. */
export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", {}, text));
  if (log.children.length > MOST_ANNOUNCEMENTS) log.firstElementChild.remove();
}

export function reportNews(before, state) {
  const isSameDeal = before?.deal === state.deal;
  const moves = isSameDeal ? state.moves.slice(before.moves.length) : [];
  for (const [seat, move] of moves) {
    if (seat === state.you && move === "draw" && state.drawn_card) {
      announce(fill(gettext("You draw: %(card)s."), { card: cardName(state.drawn_card) }));
    } else {
      announce(`${state.players[seat].name} ${describeMove(move, cardName)}.`);
    }
  }

  const isMyTurn = state.you !== null && state.turn === state.you;
  document.title = isMyTurn ? `● ${gettext("Your turn")} · Scala 40` : restingTitle;
  const wasMyTurn = isSameDeal && before.turn === state.you && moves.length < 2;
  if (isMyTurn && !wasMyTurn && !state.players[state.you].away) {
    announce(gettext("Your turn"));
    if (preferences.sound) chime();
  }
}

/** A tournament has seated the player elsewhere. From a match that is over, they are taken there. */
export function callToTable(code, isFree) {
  const link = byId("called").querySelector("a");
  link.href = `/tables/${code}/`;
  byId("called").hidden = false;
  if (isFree) followOnce(link);
}
