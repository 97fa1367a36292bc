// Before the match: who has sat down, the invitation, and this browser's cut of the deck.

import { byId, element, fill, setText } from "../dom.js";
import { recall, remember } from "../storage.js";
import { randomHex } from "./connection.js";
import { minutesAndSeconds } from "./words.js";

const BOT_OFFER_MS = 8000;
const openedAt = Date.now();
const cutKey = `cut.${byId("board").dataset.code}`;
let cut = recall(cutKey)?.cut;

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

  byId("start-clock").hidden = state.clock.start === null;
  const time = minutesAndSeconds(state.clock.start - (Date.now() - state.receivedAt) / 1000);
  const pattern = gettext("Play starts when everyone is here, or in %(time)s.");
  setText(byId("start-clock"), fill(pattern, { time }));
}

function row(player, isFull) {
  const status = player.ready ? gettext("ready") : gettext("on the way");
  const tag = player.bot ? gettext("bot") : isFull && status;
  const name = element("bdi", {}, player.name);
  return element("li", {}, name, tag && element("span", { class: "tag" }, tag));
}

/** Only once the table is full, so that nobody who has wandered off starts a match. */
export function cutWhenFull(state, connection) {
  const isFull = state.status === "waiting" && state.players.length === state.seats;
  if (isFull && state.you !== null && state.cut_hash === null) {
    if (!cut) {
      cut = randomHex(16);
      remember(cutKey, { cut, commitment: state.commitment });
    }
    connection.send({ type: "ready", cut });
  }
  if (cut) setText(byId("my-cut"), cut);
  if (state.seed) setText(byId("seed"), state.seed);
}

byId("copy-link")?.addEventListener("click", async ({ target }) => {
  const link = byId("invitation-link");
  link.select();
  // Without HTTPS there is no clipboard to write to, and the selected link must do.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(link.value);
  setText(target, gettext("Copied"));
});
