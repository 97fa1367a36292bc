// A card travels from where it was. Positions are compared before and after a redraw.

import { cardElement, cardIn, split } from "../cards.js";
import { byId } from "../dom.js";

const TIMING = { duration: 330, easing: "ease-out" };
const MOST_LEAVING = 2;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** `elsewhere` gives the element that unseen cards come from and go to: a seat, or the stock. */
export function withMotion(redraw, elsewhere) {
  if (prefersStillness.matches || document.hidden) return redraw();
  const before = survey();
  redraw();
  const arrivals = survey();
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

export function flyFaceDown(from, to) {
  if (prefersStillness.matches || document.hidden) return;
  fly("back", from.getBoundingClientRect(), to.getBoundingClientRect());
}

function survey() {
  const cards = ["hand", "melds"].flatMap((zone) =>
    Array.from(byId(zone).querySelectorAll("playing-card"), (element) => ({
      zone,
      element,
      face: element.getAttribute("face"),
      box: element.getBoundingClientRect(),
    })),
  );
  // Buried discards count too, or the one uncovered by a take would seem to have just arrived.
  const pile = byId("pile");
  const box = pile.getBoundingClientRect();
  const discards = split(pile.dataset.cards).map((face, index, all) => {
    const element = index === all.length - 1 ? pile.firstElementChild : null;
    return { zone: "pile", element, face, box };
  });
  return [...cards, ...discards].filter((card) => card.box.width);
}

function nearestTo({ box }) {
  const distance = (card) => Math.hypot(card.box.x - box.x, card.box.y - box.y);
  return (a, b) => distance(a) - distance(b);
}

function slide(from, to) {
  const [x, y] = [from.box.x - to.box.x, from.box.y - to.box.y];
  if (Math.hypot(x, y) < to.box.width / 3) return;
  to.element?.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, TIMING);
}

/** A stand-in makes the trip, since the real card would be clipped by its container. */
function fly(face, from, to, landing = null) {
  const width = landing ? to.width : from.width;
  const centredOn = (box) =>
    `translate(${box.x + (box.width - width) / 2}px, ${box.y + (box.height - width * 1.4) / 2}px)`;
  const card = airborne(face, width);
  const trip = { transform: [centredOn(from), centredOn(to)], opacity: [1, landing ? 1 : 0.2] };
  card.animate(trip, TIMING).onfinish = () => card.remove();
  landing?.animate({ opacity: [0, 0] }, TIMING);
}

export function airborne(face, width) {
  const card = cardElement(face);
  card.className = "flying";
  card.ariaHidden = "true";
  card.style.width = `${width}px`;
  document.body.append(card);
  return card;
}
