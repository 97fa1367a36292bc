// <playing-card face="8H">, also "X", "X=7H" and "back".

import { cardName, declaredBy, isJoker, JOKER, rankOf, suitOf } from "./cards.js";
import { setAttributes } from "./dom.js";

const SPRITES = new URL("../img/cards.svg", import.meta.url).pathname;
const FACE = /^(X|back|(X=)?(10|[2-9AJQK])[CDHS])$/;

// Pips as [x, y] on the 100 × 140 card.
const pair = (y) => [
  [33, y],
  [67, y],
];
const middle = (...ys) => ys.map((y) => [50, y]);
const corners = [...pair(25), ...pair(115)];
const six = [...corners, ...pair(70)];
const eight = [...corners, ...pair(55), ...pair(85)];
const PIPS = {
  2: middle(25, 115),
  3: middle(25, 70, 115),
  4: corners,
  5: [...corners, ...middle(70)],
  6: six,
  7: [...six, ...middle(47.5)],
  8: [...six, ...middle(47.5, 92.5)],
  9: [...eight, ...middle(70)],
  10: [...eight, ...middle(40, 100)],
};
const PIP_SIZE = 18;

const sprite = (id, x, y, width, height = width) =>
  `<use href="${SPRITES}#${id}" x="${x - width / 2}" y="${y - height / 2}" ` +
  `width="${width}" height="${height}"/>`;

function index(rank, x, y, size) {
  const squeeze = rank === "10" ? `textLength="${size * 0.9}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<text x="${x}" y="${y}" font-size="${size}" ${squeeze}>${rank}</text>`;
}

const upsideDown = (drawing) => `<g transform="rotate(180 50 70)">${drawing}</g>`;
const doubleHeaded = (half) => half + upsideDown(half);
const FRAME = '<rect class="frame" x="22" y="10" width="56" height="120" rx="2"/>';
const figure = (id, mark = "") => FRAME + doubleHeaded(sprite(id, 50, 41, 56, 58) + mark);
const star = (x, y, size) => `<g class="star">${sprite("star", x, y, size)}</g>`;

function centre(rank, suit) {
  if (rank === "A") return sprite(suit, 50, 70, 46);
  if (!PIPS[rank]) return figure(rank, sprite(suit, 30, 20, 11));
  const pips = PIPS[rank].map(([x, y]) =>
    y > 70 ? upsideDown(sprite(suit, 100 - x, 140 - y, PIP_SIZE)) : sprite(suit, x, y, PIP_SIZE),
  );
  return pips.join("");
}

function faceOfCard(card, isDeclared) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const corner = index(rank, 11.5, 22, 21) + sprite(suit, 11.5, 34, 16);
  const isCourt = "JQK".includes(rank);
  const aside = isCourt ? sprite(rank, 64, 102, 68, 70) : sprite(suit, 76, 116, 30);
  const large = index(rank, 29, 48, 54) + sprite(suit, isCourt ? 25 : 29, 76, isCourt ? 38 : 44);
  return {
    jumbo: (isDeclared ? star(29, 119, 34) + sprite(JOKER, 73, 112, 50, 52) : aside) + large,
    classic:
      doubleHeaded(corner) + (isDeclared ? figure(JOKER) + star(11.5, 54, 17) : centre(rank, suit)),
  };
}

function faceOfJoker() {
  const letters = [..."JOLLY"].map((letter, row) => index(letter, 11.5, 35 + 12 * row, 12));
  return {
    jumbo: star(29, 27, 44) + sprite(JOKER, 50, 90, 92, 95),
    classic: doubleHeaded(star(11.5, 14, 18) + letters.join("")) + figure(JOKER),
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
