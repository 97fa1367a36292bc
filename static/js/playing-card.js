// <playing-card face="8H">, also "X", "X=7H" and "back".

import { cardName, declaredBy, isJoker, JOKER, rankOf, suitOf } from "./cards.js";
import { setAttributes } from "./dom.js";

const SPRITES = new URL("../img/cards.svg", import.meta.url).pathname;
const FACE = /^(X|back|(X=)?(10|[2-9AJQK])[CDHS])$/;

// Pips as [x, y] on the 100 × 140 card.
const pair = (y) => [
  [37, y],
  [63, y],
];
const middle = (...ys) => ys.map((y) => [50, y]);
const corners = [...pair(30), ...pair(110)];
const six = [...corners, ...pair(70)];
const eight = [...corners, ...pair(57), ...pair(83)];
const PIPS = {
  2: middle(30, 110),
  3: middle(30, 70, 110),
  4: corners,
  5: [...corners, ...middle(70)],
  6: six,
  7: [...six, ...middle(50)],
  8: [...six, ...middle(50, 90)],
  9: [...eight, ...middle(70)],
  10: [...eight, ...middle(43.5, 96.5)],
};

const sprite = (id, x, y, width, height = width) =>
  `<use href="${SPRITES}#${id}" x="${x - width / 2}" y="${y - height / 2}"
    width="${width}" height="${height}"/>`;

function index(rank, x, y, size) {
  const squeeze =
    rank === "10" ? `textLength="${size * 0.92}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<text x="${x}" y="${y}" font-size="${size}" ${squeeze}>${rank}</text>`;
}

const upsideDown = (drawing) => `<g transform="rotate(180 50 70)">${drawing}</g>`;
const figure = (id) =>
  `<rect x="26" y="26" width="48" height="88" rx="3" fill="#f4e6c0" stroke="#b9953f"/>
  ${sprite(id, 50, 80.5, 47, 66)}`;

function centre(rank, suit) {
  if (rank === "A") return sprite(suit, 50, 70, 44);
  if (!PIPS[rank]) return figure(rank) + sprite(suit, 35, 36, 12);
  const pips = PIPS[rank].map(([x, y]) =>
    y > 70 ? upsideDown(sprite(suit, 100 - x, 140 - y, 19)) : sprite(suit, x, y, 19),
  );
  return pips.join("");
}

function faceOfCard(card, isDeclared) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const corner = index(rank, 14, 24, 23) + sprite(suit, 14, 37, 17);
  const star = (x, y, size) => `<g fill="#5b2a86">${sprite("star", x, y, size)}</g>`;
  const ornament = "JQK".includes(rank) ? sprite(rank, 76, 112, 36, 50) : sprite(suit, 78, 118, 26);
  const aside = isDeclared ? star(29, 119, 34) : ornament;
  return {
    jumbo: index(rank, 29, 50, 54) + sprite(suit, 29, 79, 44) + aside,
    classic:
      corner +
      upsideDown(corner) +
      (isDeclared ? figure(JOKER) + star(14, 58, 19) : centre(rank, suit)),
  };
}

function faceOfJoker() {
  const corner = sprite("star", 14, 16, 21);
  return {
    jumbo: sprite("star", 29, 30, 46) + sprite(JOKER, 50, 96, 58, 81),
    classic: corner + upsideDown(corner) + figure(JOKER),
  };
}

function drawing(face) {
  if (face === "back") return sprite("back", 50, 70, 100, 140);
  const declared = declaredBy(face);
  const { jumbo, classic } =
    face === JOKER ? faceOfJoker() : faceOfCard(declared ?? face, declared !== null);
  return `<g class="jumbo">${jumbo}</g><g class="classic">${classic}</g>`;
}

customElements.define(
  "playing-card",
  class extends HTMLElement {
    static observedAttributes = ["face"];

    attributeChangedCallback(_name, _before, face) {
      // Only a known face reaches the markup.
      if (!FACE.test(face)) return;
      const isBack = face === "back";
      setAttributes(this, {
        "data-suit": !isBack && suitOf(face),
        "data-joker": isJoker(face),
        role: !isBack && "img",
        "aria-label": !isBack && cardName(face),
      });
      this.innerHTML = `<svg viewBox="0 0 100 140" aria-hidden="true">${drawing(face)}</svg>`;
    }
  },
);
