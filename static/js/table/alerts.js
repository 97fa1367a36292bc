// Getting the player's attention: refusals, warnings, announcements and the tab's title.

import { cardName } from "../cards.js";
import { byId, element, fill, setText } from "../dom.js";
import { playSound } from "../sounds.js";
import { flagTitle } from "../title.js";
import { isTooEarly } from "./cut.js";
import { tellMove } from "./words.js";

const READING_MS = 7000;
const MOST_ANNOUNCEMENTS = 10;
let fading = null;
let wasAwaited = null;

for (const button of document.querySelectorAll("[data-dismiss]")) {
  button.addEventListener("click", () => {
    button.closest(".alert").hidden = true;
  });
}

/** Null takes the last one away. */
export function showRefusal(message) {
  Object.assign(byId("refusal"), { hidden: !message, textContent: message });
  clearTimeout(fading);
  if (message) fading = setTimeout(showRefusal, READING_MS, null);
}

/** For screen readers alone. */
export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", {}, text));
  if (log.children.length > MOST_ANNOUNCEMENTS) log.firstElementChild.remove();
}

/** Until their first move, since a table can start before its waiting room has been read. */
function showTheHouseRules({ status, deal, moves, you }) {
  const isNews = status === "playing" && deal === 1 && moves.every(([seat]) => seat !== you);
  byId("differences")?.toggleAttribute("hidden", !isNews || you === null);
}

export function reportNews(before, state) {
  showTheHouseRules(state);
  const isSameDeal = before?.deal === state.deal;
  const moves = isSameDeal ? state.moves.slice(before.moves.length) : [];
  for (const [seat, move] of moves) {
    if (seat === state.you && move === "draw" && state.drawn_card) {
      announce(fill(gettext("You draw: %(card)s."), { card: cardName(state.drawn_card) }));
    } else {
      announce(`${tellMove(state, seat, move, cardName).join(" ").trim()}.`);
    }
  }

  const isMyTurn = state.you !== null && state.turn === state.you;
  flagTitle("turn", isMyTurn && gettext("Your turn"));
  const wasMyTurn = isSameDeal && before.turn === state.you && moves.length < 2;
  if (isMyTurn && !wasMyTurn && !state.players[state.you].away) {
    announce(gettext("Your turn"));
    playSound("call");
  }
}

/** A page that is out of sight does not cut, so the table waits until its player looks. */
function callToTheStart({ status, players, seats, you }) {
  const isTime = !isTooEarly() || players.some((player) => player.ready && !player.bot);
  const isFull = status === "waiting" && players.length === seats;
  const isAwaited = isTime && isFull && players[you]?.ready === false;
  flagTitle("start", isAwaited && document.hidden && gettext("Your table is ready"));
  if (isAwaited && !wasAwaited && (wasAwaited === false || document.hidden)) playSound("call");
  wasAwaited = isAwaited;
}

/** What follows the clock. */
export function tickAlerts(state) {
  callToTheStart(state);
  const me = state.status === "playing" ? state.players[state.you] : undefined;
  const elapsed = (Date.now() - state.receivedAt) / 1000;
  // Only at first, since it lies over the melds. The clock stays red.
  const spent =
    me && state.clock.turn !== null ? elapsed - state.clock.turn + me.bank - state.clock.bank : -1;
  const isNews = spent >= 0 && spent < READING_MS / 1000;
  byId("bank").hidden = !(isNews && !me.away && state.turn === state.you);
}

export function removeAnnouncement({ text }) {
  const alert = byId("announcement");
  if (alert.querySelector("bdi").textContent === text) alert.hidden = true;
}

export function showAnnouncement({ text }) {
  setText(byId("announcement").querySelector("bdi"), text);
  byId("announcement").hidden = false;
}
