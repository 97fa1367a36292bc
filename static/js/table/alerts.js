// Getting the player's attention: refusals, warnings, announcements and the tab's title.

import { cardName, cardSymbol, split } from "../cards.js";
import { byId, element, fill, setText } from "../dom.js";
import { followOnce } from "../follow.js";
import { preferences } from "../preferences.js";
import { chime } from "./chime.js";
import { describeMove, minutesAndSeconds } from "./words.js";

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

export function reportNews(before, state, hadDraft) {
  const isSameDeal = before?.deal === state.deal;
  const moves = isSameDeal ? state.moves.slice(before.moves.length) : [];
  for (const [seat, move] of moves) {
    if (seat === state.you && move === "draw" && state.drawn_card) {
      announce(fill(gettext("You draw: %(card)s."), { card: cardName(state.drawn_card) }));
    } else {
      announce(`${state.players[seat].name} ${describeMove(move, cardName)}.`);
    }
  }

  if (isSameDeal) explainTimeout(state, before.moves.length, hadDraft);
  const isMyTurn = state.you !== null && state.turn === state.you;
  document.title = isMyTurn ? `● ${gettext("Your turn")} · Scala 40` : restingTitle;
  const wasMyTurn = isSameDeal && before.turn === state.you && moves.length < 2;
  if (isMyTurn && !wasMyTurn && !state.players[state.you].away) {
    announce(gettext("Your turn"));
    if (preferences.sound) chime();
  }
}

function explainTimeout({ timeouts, moves, you, players }, seen, hadDraft) {
  const index = timeouts.findLast((index) => index >= seen && moves[index][0] === you);
  if (index === undefined || players[you].away) return;
  const card = cardSymbol(split(moves[index][1])[1]);
  const told = fill(gettext("Your time ran out, so %(card)s was discarded for you."), { card });
  const undone = hadDraft ? ` ${gettext("The rest of that turn was undone.")}` : "";
  // It stays until the player next acts, since they may well be looking elsewhere.
  clearTimeout(fading);
  Object.assign(byId("refusal"), { hidden: false, textContent: told + undone });
}

/** The warnings that follow the clock. */
export function tickAlerts(state) {
  const me = state.status === "playing" ? state.players[state.you] : undefined;
  const elapsed = (Date.now() - state.receivedAt) / 1000;
  // Only at first, since it lies over the melds. The clock stays red.
  const spent =
    me && state.clock.turn !== null ? elapsed - state.clock.turn + me.bank - state.clock.bank : -1;
  const isNews = spent >= 0 && spent < READING_MS / 1000;
  byId("bank").hidden = !(isNews && !me.away && state.turn === state.you);
  byId("away").hidden = !me?.away;
  if (!me?.away) return;
  const time = minutesAndSeconds(state.clock.forfeit - elapsed);
  setText(byId("forfeit-clock"), fill(gettext("You forfeit in %(time)s."), { time }));
}

export function showAnnouncement({ text }) {
  setText(byId("announcement").querySelector("bdi"), text);
  byId("announcement").hidden = false;
}

byId("announcement-read")?.addEventListener("click", () => {
  byId("announcement").hidden = true;
});

/** A tournament has seated the player elsewhere. From a match that is over, they are taken there. */
export function callToTable(code, isFree) {
  const link = byId("called").querySelector("a");
  link.href = `/tables/${code}/`;
  byId("called").hidden = false;
  if (isFree) followOnce(link);
}
