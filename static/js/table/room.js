// Before the match: who has sat down, who is awaited, and the invitation.

import { avatar, drawing } from "../avatar.js";
import { levelAt } from "../board/model/seats.js";
import { departure } from "../board/model/words.js";
import { minutesAndSeconds } from "../count-down.js";
import { byId, element, fill, setText } from "../dom.js";
import { shortName } from "../names.js";
import { isTooEarly } from "./cut.js";
import { drawSideButtons, onSide } from "./sides.js";

const BOT_OFFER_MS = 8000;
const openedAt = Date.now();
let shown = null;
let hasHadASeat = false;

const isHost = ({ you, players }) => you === players.findIndex((player) => !player.bot);

export function watchRoom(startEarly) {
  byId("start-early")?.addEventListener("click", startEarly);
  askBefore(byId("leave"), () => {
    const isLast = shown.players.filter((player) => !player.bot).length === 1;
    const question = gettext("If you leave, the table closes and its link stops working. Leave?");
    return isLast && byId("keep-seat") && question;
  });
  askBefore(byId("sit-as-guest"), () => {
    const name = byId("join").elements.name.value.trim();
    const isNamesake = (player) => shortName(player).toLowerCase() === name.toLowerCase();
    const question = gettext(
      "%(name)s is already at this table. If that is you, go back to the browser that you used before. Take another seat?",
    );
    return shown.players.some(isNamesake) && fill(question, { name });
  });
}

function askBefore(button, question) {
  button?.addEventListener("click", (event) => {
    const text = question();
    if (text && !confirm(text)) event.preventDefault();
  });
}

export function drawRoom(state) {
  shown = state;
  byId("room").hidden = state.status !== "waiting";
  if (state.status !== "waiting") return;
  const free = state.seats - state.players.length;
  byId("room-seats").dataset.chairs = state.seats;
  const benches = state.pairs ? [0, 1].map((side) => onSide(state.players, side)) : [state.players];
  const chairs = benches.flatMap((bench) => chairsFor(state, bench, state.seats / benches.length));
  byId("room-seats").replaceChildren(...chairs);
  drawSideButtons(state);
  const isSeated = state.you !== null;
  hasHadASeat ||= isSeated;
  // The host may have removed them, and a banner then says so.
  const mayJoin = !isSeated && free && !(hasHadASeat && "private" in byId("room-seats").dataset);
  const offers = {
    join: mayJoin,
    leave: isSeated,
    "keep-seat": isSeated,
    "change-sides": isSeated,
  };
  for (const id of ["invitation", "table-qr", "meanwhile"]) offers[id] = isSeated && free;
  setText(byId("stakes"), whatIsAtStake(state));
  for (const [id, isOn] of Object.entries(offers)) byId(id)?.toggleAttribute("hidden", !isOn);
  tickRoom(state);
}

export function tickRoom(state) {
  if (state.status !== "waiting") return;
  const hasWaited = state.players.length < state.seats && Date.now() - openedAt > BOT_OFFER_MS;
  byId("add-bots")?.toggleAttribute("hidden", !(isHost(state) && hasWaited));

  const isFull = state.players.length === state.seats;
  const mayStartEarly = isFull && isTooEarly() && state.players[state.you]?.ready === false;
  byId("start-early")?.toggleAttribute("hidden", !mayStartEarly);
  const text = whatIsAwaited(state);
  byId("start-clock").hidden = !text;
  setText(byId("start-clock"), text);
}

function whatIsAwaited({ clock, players, seats, you, timed, receivedAt }) {
  const left = (seconds) => minutesAndSeconds(seconds - (Date.now() - receivedAt) / 1000);
  if (players[you]?.left) return gettext("You are out of this table. The others play on.");
  if (clock.start !== null) {
    const pattern = gettext("Play starts when everyone is here, or in %(time)s.");
    return fill(pattern, { time: left(clock.start) });
  }
  if (isTooEarly() && you !== null && !players[you].ready) {
    const eager = players.find((player) => player.ready && !player.bot);
    if (eager) return fill(gettext("%(name)s would like to start now."), eager);
    return gettext("Your seat is kept. Come back at that time.");
  }
  const isRematch = "rematch" in byId("start-clock").dataset;
  if (!timed && !isRematch && you !== null && players.length < seats) {
    return gettext("You need not wait here: the match starts when the table is full.");
  }
  const missing = players.find((player, seat) => !player.ready && seat !== you);
  if (players.length < seats || !missing || !timed) return "";
  if (clock.call === null) {
    return fill(gettext("%(name)s has been called. Play starts when everyone is here."), missing);
  }
  const pattern = gettext("%(name)s has been called, and has %(time)s to come or lose the seat.");
  return fill(pattern, { name: missing.name, time: left(clock.call) });
}

function whatIsAtStake({ rated, timed, stand_ins: hasStandIns }) {
  if (!timed) return gettext("It is not rated, and closes after 14 days without a move.");
  if (hasStandIns) return gettext("It is not rated. The computer plays for anyone who is away.");
  const forfeit = gettext("Whoever misses three turns has two minutes to come back, or forfeits.");
  return rated ? `${gettext("It is rated.")} ${forfeit}` : forfeit;
}

function chairsFor(state, players, length) {
  const empty = () => element("li", { class: "free" }, drawing("chair"), gettext("Free seat"));
  return Array.from({ length }, (_, n) => (players[n] ? row(state, players[n]) : empty()));
}

function row(state, player) {
  const isFull = state.players.length === state.seats;
  const status = player.ready ? gettext("ready") : !isTooEarly() && gettext("on the way");
  const tag = player.bot
    ? `${gettext("bot")}, ${levelAt(state)}`
    : (departure(player) ?? (isFull && status));
  return element(
    "li",
    {},
    avatar(player.username, player.bot),
    element("bdi", {}, player.name),
    tag && element("span", { class: "tag" }, tag),
    isHost(state) && player !== state.players[state.you] && removeButton(player),
  );
}

function removeButton({ name, username, bot }) {
  const { dataset } = byId("room-seats");
  const formaction = dataset.remove;
  if (!formaction || (bot && !("private" in dataset))) return null;
  const attributes = { class: "button", form: "post", formaction, name: "name", value: username };
  const button = element("button", attributes, gettext("Remove"));
  const question = gettext("Remove %(name)s from this table, for good?");
  askBefore(button, () => fill(question, { name }));
  return button;
}
