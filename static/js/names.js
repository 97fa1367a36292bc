// @ts-check
// A guest's name carries its mark, which the page puts in the reader's language.

import { fill } from "./dom.js";

const GUEST = /^(.*?) ?\(ospite (\d+)\)$/;

/**
 * For where another word says "bot" or "guest".
 * @param {{username: string, bot: boolean}} player
 */
export function shortName({ username, bot }) {
  if (bot) return username.replace(/^Bot /, "");
  const [, name, number] = username.match(GUEST) ?? [];
  return name || (number ? shownName(username) : username);
}

/** @param {string} username */
export function shownName(username) {
  const [, name, number] = username.match(GUEST) ?? [];
  if (!number) return username;
  return fill(name ? gettext("%(name)s (guest)") : gettext("Guest %(number)s"), { name, number });
}

/**
 * Two guests of one name keep their numbers.
 * @template {{name: string}} T
 * @param {T[]} players
 */
export function withShownNames(players) {
  const shown = players.map((player) => shownName(player.name));
  return players.map((player, seat) => {
    const hasNamesake = shown.indexOf(shown[seat]) !== shown.lastIndexOf(shown[seat]);
    return { ...player, username: player.name, name: hasNamesake ? player.name : shown[seat] };
  });
}
