// @ts-check
// A card travels from where it was. Positions are compared before and after a redraw.

import { cardElement, cardIn, split } from "../../cards.js";
import { all, part } from "../parts.js";

/** @typedef {{zone: string, element: Element | null, face: string, box: DOMRect}} Placed */

const TIMING = { duration: 330, easing: "ease-out" };
const MOST_LEAVING = 2;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !stillness.matches && !document.hidden;

/**
 * @param {HTMLElement} root
 * @param {() => void} redraw
 * @param {() => Element | null} elsewhere Where unseen cards come from and go to.
 */
export function withMotion(root, redraw, elsewhere) {
  if (!mayMove()) return redraw();
  const before = survey(root);
  redraw();
  const arrivals = survey(root);
  /** @param {(from: Placed, to: Placed) => boolean} test */
  const claim = (test) => {
    for (const to of [...arrivals]) {
      const [from] = before.filter((old) => test(old, to)).sort(nearestTo(to));
      if (!from) continue;
      before.splice(before.indexOf(from), 1);
      arrivals.splice(arrivals.indexOf(to), 1);
      if (from.zone === to.zone) slide(from, to);
      else fly(to.face, from.box, to.box, to.element);
    }
  };
  claim((from, to) => from.element !== null && from.element === to.element);
  claim((from, to) => from.zone === to.zone && from.face === to.face);
  claim((from, to) => cardIn(from.face) === cardIn(to.face));

  const away = elsewhere()?.getBoundingClientRect();
  if (!away?.width) return;
  for (const to of arrivals) if (to.element) fly(to.face, away, to.box, to.element);
  if (before.length <= MOST_LEAVING) for (const from of before) fly(from.face, from.box, away);
}

/** @type {(root: HTMLElement) => Placed[]} */
function survey(root) {
  const cards = ["hand", "melds"].flatMap((zone) =>
    all(part(root, zone), "playing-card").map((element) => ({
      zone,
      element,
      face: String(element.getAttribute("face")),
      box: element.getBoundingClientRect(),
    })),
  );
  // Buried discards count too, or the one uncovered by a take would seem to have just arrived.
  const pile = part(root, "pile");
  const box = pile.getBoundingClientRect();
  /** @type {string[]} */
  const faces = split(pile.dataset.cards);
  const discards = faces.map((face, index) => {
    const element = index === faces.length - 1 ? pile.firstElementChild : null;
    return { zone: "pile", element, face, box };
  });
  return [...cards, ...discards].filter((card) => card.box.width);
}

/** @type {(to: Placed) => (a: Placed, b: Placed) => number} */
function nearestTo({ box }) {
  /** @param {Placed} card */
  const distance = (card) => Math.hypot(card.box.x - box.x, card.box.y - box.y);
  return (a, b) => distance(a) - distance(b);
}

/** @type {(from: Placed, to: Placed) => void} */
function slide(from, to) {
  const [x, y] = [from.box.x - to.box.x, from.box.y - to.box.y];
  if (Math.hypot(x, y) < to.box.width / 3) return;
  to.element?.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, TIMING);
}

/**
 * A double makes the trip, since the real card would be clipped by its container.
 * @param {string} face
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {Element | null} landing The real card, which waits unseen.
 */
export function fly(face, from, to, landing = null, delay = 0) {
  const width = landing ? to.width : from.width;
  /** @param {DOMRect} box */
  const centredOn = (box) =>
    `translate(${box.x + (box.width - width) / 2}px, ${box.y + (box.height - width * 1.4) / 2}px)`;
  const card = airborne(face, width);
  const trip = { transform: [centredOn(from), centredOn(to)], opacity: [1, landing ? 1 : 0.2] };
  card.animate(trip, { ...TIMING, delay, fill: "both" }).onfinish = () => card.remove();
  landing?.animate({ opacity: [0, 0] }, TIMING.duration + delay);
}

/** @type {(face: string, width: number) => HTMLElement} */
export function airborne(face, width) {
  const card = cardElement(face);
  card.className = "flying";
  card.setAttribute("aria-hidden", "true");
  card.style.width = `${width}px`;
  document.body.append(card);
  return card;
}
