// The menu, resigning, and coming back after being away.

import { byId, fill, setText } from "../dom.js";
import { showRefusal } from "./alerts.js";
import { openSheet } from "./sheet.js";
import { minutesAndSeconds } from "./words.js";

export function watchMenu(connection) {
  const send = (type) => {
    if (!connection.send({ type })) showRefusal(gettext("No connection: try again in a moment."));
  };
  byId("open-menu").addEventListener("click", () => byId("menu").showModal());
  byId("open-sheet").addEventListener("click", () => {
    byId("menu").close();
    openSheet();
  });
  byId("come-back").addEventListener("click", () => send("return"));
  byId("ask-resign")?.addEventListener("click", () => {
    byId("menu").close();
    byId("resign").returnValue = "";
    byId("resign").showModal();
  });
  byId("resign")?.addEventListener("close", ({ target }) => {
    if (target.returnValue === "resign") send("resign");
  });
}

export function tickMenu(state) {
  const me = state.status === "playing" ? state.players[state.you] : undefined;
  byId("ask-resign")?.toggleAttribute("hidden", me?.place !== null);
  byId("away").hidden = !me?.away;
  if (!me?.away) return;
  const time = minutesAndSeconds(state.clock.forfeit - (Date.now() - state.receivedAt) / 1000);
  setText(byId("forfeit-clock"), fill(gettext("You forfeit in %(time)s."), { time }));
}
