// In the waiting room of a table of pairs: choosing whom to play with.

import { fill, setText } from "../dom.js";

export const onSide = (players, side) => players.filter((player) => player.side === side);

export function drawSideButtons({ players, you }) {
  for (const button of document.querySelectorAll(".sides button")) {
    const side = Number(button.value);
    const isMine = players[you]?.side === side;
    // A bot gives its chair to a person.
    const isComplete = onSide(players, side).filter((player) => !player.bot).length === 2;
    button.disabled = isMine || isComplete;
    if (isMine) setText(button, gettext("Your pair"));
    else setText(button, isComplete ? gettext("Complete") : offer(players, side));
  }
}

function offer(players, side) {
  const there = onSide(players, side);
  const partner = there.find((player) => !player.bot) ?? there[0];
  if (!partner) return gettext("Sit in this pair");
  return fill(gettext("Play with %(name)s"), partner);
}
