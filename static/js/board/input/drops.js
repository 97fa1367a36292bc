// @ts-check
// What a drag means, as actions on the turn.

import * as actions from "../model/actions.js";
import { SHORTEST_MELD } from "../model/turn.js";
import { gapAt, watchDrags } from "./drag.js";
import { meldNumber } from "./taps.js";

/**
 * @import {Turn} from "../model/turn.js"
 * @import {Held} from "../model/types.js"
 * @import {Controls} from "../mount.js"
 */

/** @type {(controls: Controls, forgetTheLastTap: () => void) => void} */
export function watchDrops({ root, turn, hand, source, attend, showDragging }, forgetTheLastTap) {
  watchDrags(root, hand.row, {
    started(from) {
      if (from.matches(".held-card")) forgetTheLastTap();
      source.refused?.(null);
      if (turn.isMine) attend();
      showDragging(hand.itemOf(from)?.card ?? null);
    },
    ended(from, target, x) {
      const item = hand.itemOf(from);
      if (target && item) {
        if (target.closest("#hand")) turn.hand.move(item, hand.itemOf(gapAt(hand.row, target, x)));
        else play(turn, item, target);
        turn.rearranged();
      } else if (target && from.matches(".stack")) {
        pickUp(turn, from, target);
      }
      showDragging(null);
    },
  });
}

/** @type {(turn: Turn, item: Held, target: Element) => void} */
function play(turn, item, target) {
  const { hand } = turn;
  const number = meldNumber(target);
  if (target.closest("#pile")) {
    hand.selectOnly([item]);
    actions.discard(turn);
  } else if (target.closest("#felt")) {
    const group = [...new Set([...hand.selected, item])];
    const isAttach =
      number && (group.length < SHORTEST_MELD || turn.placesFor(item.card, number).length);
    hand.selectOnly(isAttach ? [item] : group);
    if (isAttach) actions.place(turn, number);
    else actions.lay(turn);
  }
}

/** @type {(turn: Turn, stack: Element, target: Element) => unknown} */
function pickUp(turn, stack, target) {
  if (!turn.isSeated || !target.closest("#hand, #felt, #prompt, #my-seat")) return;
  if (stack.id === "stock") return actions.draw(turn);
  const number = turn.hasDrawn ? null : meldNumber(target);
  actions.take(turn);
  if (number) actions.place(turn, number, [turn.topDiscard]);
}
