// @ts-check
// The buttons, and the words and outlines that say which to press.

import { setAttributes, setText } from "../../dom.js";
import { all, part } from "../parts.js";

/**
 * @import {Picture} from "../model/picture.js"
 * @import {HandView} from "./hand.js"
 */

/** @type {(root: HTMLElement, picture: Picture) => void} */
export function drawWords(root, { heading, prompt, advice }) {
  setText(part(root, "heading"), heading);
  setText(part(root, "prompt"), prompt);
  if (advice === null) return;
  setText(part(root, "coach"), advice);
  part(root, "coach").hidden = !advice;
}

/** @type {(root: HTMLElement, picture: Picture, hand: HandView) => void} */
export function drawControls(root, picture, hand) {
  setText(part(root, "lay"), picture.closes ? gettext("Close") : gettext("Lay"));
  // Not `disabled`: a press on a button that is not on offer gets the reason why.
  for (const [id, isOn] of Object.entries(picture.offers)) {
    setAttributes(part(root, id), { "aria-disabled": String(!isOn) });
  }
  const hint = { "aria-pressed": String(picture.isHinting), hidden: !picture.hasHints };
  setAttributes(part(root, "hint"), hint);

  const { button, cards = [], meld } = picture.targets;
  const suggested = [
    ...cards.map((item) => hand.buttons.get(item)),
    button ? part(root, button) : null,
    meld ? all(root, ".meld")[meld - 1] : null,
  ];
  for (const old of all(root, "[data-suggested]:not(dialog *)")) delete old.dataset.suggested;
  for (const target of suggested) target?.setAttribute("data-suggested", "");
}
