// Asking for a pause, agreeing to one, and being ready again.

import { minutesAndSeconds } from "../count-down.js";
import { byId, fill, setText } from "../dom.js";

export function watchPause(send) {
  byId("ask-pause")?.addEventListener("click", () => {
    byId("menu").close();
    send("pause");
  });
  byId("agree-to-pause")?.addEventListener("click", () => send("pause"));
  for (const id of ["refuse-pause", "take-back-pause", "end-pause"]) {
    byId(id)?.addEventListener("click", () => send("resume"));
  }
}

export function drawPause(state) {
  if (!byId("pause")) return;
  const { players, paused } = state;
  const me = players[state.you];
  const isIn = state.status === "playing" && me?.place === null;
  const isWanted = players.some((player) => player.wants_pause);
  const iWantIt = isIn && me.wants_pause;
  const isAsked = isIn && isWanted && !paused && !iWantIt;
  const shown = {
    pause: paused || (isIn && isWanted),
    "ask-pause": isIn && !isWanted && state.told.pauses_left > 0,
    "agree-to-pause": isAsked,
    "refuse-pause": isAsked,
    "take-back-pause": iWantIt && !paused,
    "end-pause": iWantIt && paused,
    "pause-clock": paused,
  };
  for (const [id, isOn] of Object.entries(shown)) byId(id).hidden = !isOn;
  if (isWanted) setText(byId("pause-text"), whatIsGoingOn(state, iWantIt));
  tickPause(state);
}

export function tickPause({ clock, receivedAt }) {
  if (typeof clock.pause !== "number") return;
  const time = minutesAndSeconds(clock.pause - (Date.now() - receivedAt) / 1000);
  setText(byId("pause-clock"), fill(gettext("Play goes on in %(time)s at the latest."), { time }));
}

function whatIsGoingOn({ players, paused }, iWantIt) {
  const asker = players.find((player) => player.wants_pause);
  if (paused && iWantIt) return gettext("The match is paused until everyone is ready.");
  if (paused) return fill(gettext("The match is paused until %(name)s is ready."), asker);
  if (iWantIt) return gettext("The pause begins when everyone agrees. Until then the clock runs.");
  return fill(gettext("%(name)s asks for a pause, of ten minutes at most."), asker);
}
