// @ts-check
// The middle of the table: melds, stock, discard pile and the opening meter.

import { cardElement, cardName, cardRow, split } from "../../cards.js";
import { element, fill, setAttributes, setText, unseen } from "../../dom.js";
import { fitMelds } from "../model/fit.js";
import { all, part } from "../parts.js";

/** @import {Picture} from "../model/picture.js" */

// From this width a card's corner index is large enough to read.
const CLASSIC_PX = 76;

/** @param {HTMLElement} root */
export function feltView(root) {
  const melds = part(root, "melds");
  const fit = () => {
    const lengths = all(melds, ".meld").map((meld) => split(meld.dataset.cards).length);
    const scale = Number(getComputedStyle(melds).getPropertyValue("--largest-meld"));
    // The measures are rounded, and a meld that is a hair too wide would take another row.
    const felt = { width: melds.clientWidth - 2, height: melds.clientHeight };
    const { card, isCrowded } = fitMelds(lengths, felt, part(root, "stock").offsetWidth * scale);
    melds.style.setProperty("--card", `${card}px`);
    setAttributes(melds, { "data-crowded": isCrowded, "data-classic": card >= CLASSIC_PX });
  };
  new ResizeObserver(fit).observe(melds);
  addEventListener("preferences", fit);

  /** @param {Picture} picture */
  return (picture) => {
    drawMeter(part(root, "meter"), picture);
    drawPiles(part(root, "stock"), part(root, "pile"), picture);
    if (drawMelds(melds, picture)) fit();
  };
}

/**
 * Says whether any cards have changed.
 * @type {(melds: HTMLElement, picture: Picture) => boolean}
 */
function drawMelds(melds, picture) {
  const shown = all(melds, ".meld");
  let hasChanged = shown.length !== picture.melds.length;
  for (const extra of shown.slice(picture.melds.length)) extra.remove();
  picture.melds.forEach(({ cards, isLit, isDraft }, index) => {
    const number = index + 1;
    const meld = shown[index] ?? melds.appendChild(element("button", { class: "meld" }));
    if (meld.dataset.cards !== cards) {
      const row = cardRow(cards);
      row.setAttribute("aria-hidden", "true");
      meld.replaceChildren(unseen(""), row);
      hasChanged = true;
    }
    const names = split(cards).map(cardName).join(", ");
    const label = isLit
      ? gettext("Attach to meld %(number)s: %(names)s")
      : gettext("Meld %(number)s: %(names)s");
    setText(meld.firstElementChild, fill(label, { number, names }));
    setAttributes(meld, {
      "data-cards": cards,
      "data-number": number,
      "data-lit": isLit,
      "data-draft": isDraft,
      tabindex: isLit ? 0 : -1,
    });
  });
  setAttributes(melds, { "data-lit": picture.canLay });
  return hasChanged;
}

/** @type {(backs: HTMLElement, discards: HTMLElement, picture: Picture) => void} */
function drawPiles(backs, discards, { stock, pile, mayDraw, mayDrop }) {
  setText(backs.querySelector(".count"), String(stock));
  const count = ngettext("Stock, %(stock)s card", "Stock, %(stock)s cards", stock);
  setAttributes(backs, { "aria-label": fill(count, { stock }), "data-lit": mayDraw });

  const top = split(pile).at(-1);
  if (discards.dataset.cards !== pile) discards.replaceChildren(...(top ? [cardElement(top)] : []));
  setAttributes(discards, {
    "data-cards": pile,
    "data-lit": mayDrop,
    "aria-label": top
      ? fill(gettext("Discard pile: %(card)s"), { card: cardName(top) })
      : gettext("Discard pile: empty"),
  });
}

/** @type {(meter: HTMLElement, picture: Picture) => void} */
function drawMeter(meter, picture) {
  meter.hidden = !picture.meter;
  if (!picture.meter) return;
  const { opening_points: value, opening_needs: max } = picture.meter;
  // The gauge turns green only when it is full.
  const gauge = { max, low: max - 1, high: max - 0.5, optimum: max, value };
  setAttributes(meter.querySelector("meter"), gauge);
  setText(meter.querySelector("strong"), `${value} / ${max}`);
}
