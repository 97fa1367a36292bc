// Before the match: who has sat down, who is awaited, and the invitation.

import { minutesAndSeconds } from "../count-down.js";
import { byId, element, fill, setText } from "../dom.js";
import { departure } from "./words.js";

const BOT_OFFER_MS = 8000;
const openedAt = Date.now();

export function drawRoom(state) {
  byId("room").hidden = state.status !== "waiting";
  if (state.status !== "waiting") return;
  const free = state.seats - state.players.length;
  const empty = () => element("li", { class: "free" }, gettext("Free seat"));
  byId("room-seats").replaceChildren(
    ...state.players.map((player) => row(player, free === 0)),
    ...Array.from({ length: free }, empty),
  );
  const isSeated = state.you !== null;
  const offers = { join: !isSeated && free, leave: isSeated, invitation: isSeated && free };
  for (const [id, isOn] of Object.entries(offers)) byId(id)?.toggleAttribute("hidden", !isOn);
  tickRoom(state);
}

export function tickRoom(state) {
  if (state.status !== "waiting") return;
  const isHost = state.you === state.players.findIndex((player) => !player.bot);
  const hasWaited = state.players.length < state.seats && Date.now() - openedAt > BOT_OFFER_MS;
  byId("add-bots")?.toggleAttribute("hidden", !(isHost && hasWaited));

  const text = whatIsAwaited(state);
  byId("start-clock").hidden = !text;
  setText(byId("start-clock"), text);
}

function whatIsAwaited({ clock, players, seats, you, receivedAt }) {
  const left = (seconds) => minutesAndSeconds(seconds - (Date.now() - receivedAt) / 1000);
  if (players[you]?.left) return gettext("You are out of this table. The others play on.");
  if (clock.start !== null) {
    const pattern = gettext("Play starts when everyone is here, or in %(time)s.");
    return fill(pattern, { time: left(clock.start) });
  }
  const missing = players.find((player, seat) => !player.ready && seat !== you);
  if (players.length < seats || !missing) return "";
  if (clock.call === null) {
    return fill(gettext("%(name)s has been called. Play starts when everyone is here."), missing);
  }
  const pattern = gettext("%(name)s has been called, and has %(time)s to come or lose the seat.");
  return fill(pattern, { name: missing.name, time: left(clock.call) });
}

function row(player, isFull) {
  const status = player.ready ? gettext("ready") : gettext("on the way");
  const tag = player.bot ? gettext("bot") : (departure(player) ?? (isFull && status));
  const name = element("bdi", {}, player.name);
  return element("li", {}, name, tag && element("span", { class: "tag" }, tag));
}

byId("copy-link")?.addEventListener("click", async ({ target }) => {
  const link = byId("invitation-link");
  link.select();
  // Without HTTPS there is no clipboard to write to, and the selected link must do.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(link.value);
  setText(target, gettext("Copied"));
});
