// Before the match: who has sat down, who is awaited, and the invitation.

import { minutesAndSeconds } from "../count-down.js";
import { byId, element, fill, setText } from "../dom.js";
import { departure } from "./words.js";

const BOT_OFFER_MS = 8000;
const openedAt = Date.now();

const isHost = ({ you, players }) => you === players.findIndex((player) => !player.bot);

export function drawRoom(state) {
  byId("room").hidden = state.status !== "waiting";
  if (state.status !== "waiting") return;
  const free = state.seats - state.players.length;
  const empty = () => element("li", { class: "free" }, gettext("Free seat"));
  byId("room-seats").replaceChildren(
    ...state.players.map((player) => row(state, player)),
    ...Array.from({ length: free }, empty),
  );
  const isSeated = state.you !== null;
  const offers = { join: !isSeated && free, leave: isSeated };
  for (const id of ["invitation", "table-qr", "meanwhile"]) offers[id] = isSeated && free;
  setText(byId("stakes"), whatIsAtStake(state));
  for (const [id, isOn] of Object.entries(offers)) byId(id)?.toggleAttribute("hidden", !isOn);
  tickRoom(state);
}

export function tickRoom(state) {
  if (state.status !== "waiting") return;
  const hasWaited = state.players.length < state.seats && Date.now() - openedAt > BOT_OFFER_MS;
  byId("add-bots")?.toggleAttribute("hidden", !(isHost(state) && hasWaited));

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

function row(state, player) {
  const isFull = state.players.length === state.seats;
  const status = player.ready ? gettext("ready") : gettext("on the way");
  const tag = player.bot ? gettext("bot") : (departure(player) ?? (isFull && status));
  return element(
    "li",
    {},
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
  button.addEventListener("click", (event) => {
    if (!confirm(fill(question, { name }))) event.preventDefault();
  });
  return button;
}
