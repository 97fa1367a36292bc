// @ts-check
// Players' faces. A table's socket says who has which a moment after it says who is there.

import { element } from "./dom.js";

const SPRITES = new URL("../img/avatars.svg", import.meta.url).pathname;

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name One of the drawings. */
export function drawing(name) {
  const face = element("span", { class: "avatar", "aria-hidden": "true" });
  face.innerHTML = "<svg><use/></svg>";
  return showing(face, name);
}

/** @type {(username: string, isBot: boolean) => HTMLElement} */
export function avatar(username, isBot) {
  const face = drawing(isBot ? "bot" : (chosen.get(username) ?? "someone"));
  face.dataset.of = username;
  return face;
}

/** @param {Record<string, string>} avatars By username. */
export function learnAvatars(avatars) {
  for (const [username, name] of Object.entries(avatars)) chosen.set(username, name);
  for (const face of document.querySelectorAll(".avatar[data-of]")) {
    const name = chosen.get(String(face.getAttribute("data-of")));
    if (name) showing(face, name);
  }
}

/** @type {<T extends Element>(face: T, name: string) => T} */
function showing(face, name) {
  const [use, href] = [face.querySelector("use"), `${SPRITES}#${name}`];
  if (use?.getAttribute("href") !== href) use?.setAttribute("href", href);
  return face;
}
