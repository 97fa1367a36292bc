// The middle of the table: melds, stock, discard pile and the opening meter.

import { cardElement, cardName, cardRow, split } from "../cards.js";
import { byId, element, fill, setAttributes, setText } from "../dom.js";

// Below this scale cards show only their index; below this width the felt scrolls instead.
const CROWDED_SCALE = 0.8;
const NARROWEST_CARD_PX = 27;

const melds = byId("melds");
new ResizeObserver(fitMelds).observe(melds);
addEventListener("preferences", fitMelds);

/** `lit` holds the numbers of the melds that would accept a card in play. */
export function drawMelds(table, { settled, lit, canLay }) {
  let hasChanged = melds.children.length !== table.length;
  while (melds.children.length > table.length) melds.lastElementChild.remove();
  table.forEach((cards, index) => {
    const number = index + 1;
    const meld = melds.children[index] ?? melds.appendChild(element("button", { class: "meld" }));
    if (meld.dataset.cards !== cards) {
      meld.replaceChildren(cardRow(cards));
      hasChanged = true;
    }
    const names = split(cards).map(cardName).join(", ");
    const label = lit.has(number)
      ? gettext("Attach to meld %(number)s: %(names)s")
      : gettext("Meld %(number)s: %(names)s");
    setAttributes(meld, {
      "data-cards": cards,
      "data-number": number,
      "data-lit": lit.has(number),
      "data-draft": settled[index] !== cards,
      "aria-label": fill(label, { number, names }),
      tabindex: lit.has(number) ? 0 : -1,
    });
  });
  setAttributes(melds, { "data-lit": canLay });
  if (hasChanged) fitMelds();
}

/** The largest cards with which every meld is in sight. */
function fitMelds() {
  const [first, last] = [melds.firstElementChild, melds.lastElementChild];
  const fits = (scale, isCrowded) => {
    melds.style.setProperty("--fit", scale);
    setAttributes(melds, { "data-crowded": isCrowded });
    // Cards on their way overflow the felt, so the melds' own boxes are what is measured.
    return !last || last.offsetTop + last.offsetHeight - first.offsetTop <= melds.clientHeight;
  };
  if ([1, 0.9, CROWDED_SCALE].some((scale) => fits(scale, false))) return;
  for (let scale = 0.95; !fits(scale, true); scale -= 0.05) {
    if (first.querySelector("playing-card").offsetWidth <= NARROWEST_CARD_PX) return;
  }
}

export function drawPiles({ stock, pile }, { mayDraw, mayDiscard }) {
  const top = split(pile).at(-1);
  setText(byId("stock").querySelector(".count"), String(stock));
  const count = ngettext("Stock, %(stock)s card", "Stock, %(stock)s cards", stock);
  setAttributes(byId("stock"), { "aria-label": fill(count, { stock }), "data-lit": mayDraw });

  const discards = byId("pile");
  if (discards.dataset.cards !== pile) discards.replaceChildren(...(top ? [cardElement(top)] : []));
  setAttributes(discards, {
    "data-cards": pile,
    "data-lit": mayDiscard,
    "aria-label": top
      ? fill(gettext("Discard pile: %(card)s"), { card: cardName(top) })
      : gettext("Discard pile: empty"),
  });
}

export function drawMeter(preview) {
  const meter = byId("meter");
  meter.hidden = !preview;
  if (!preview) return;
  const { opening_points: value, opening_needs: max } = preview;
  // The gauge turns green only when it is full.
  setAttributes(meter.querySelector("meter"), {
    max,
    low: max - 1,
    high: max - 0.5,
    optimum: max,
    value,
  });
  setText(meter.querySelector("strong"), `${value} / ${max}`);
}
