// The menu, resigning, and coming back after being away.

import { byId } from "../dom.js";
import { showRefusal } from "./alerts.js";
import { openSheet } from "./sheet.js";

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

export function drawMenu(state) {
  const isIn = state.status === "playing" && state.players[state.you]?.place === null;
  byId("ask-resign")?.toggleAttribute("hidden", !isIn);
}
