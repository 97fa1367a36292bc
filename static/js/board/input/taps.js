// @ts-check
// Taps on the table, as actions on the turn.

import * as actions from "../model/actions.js";
import { around, part } from "../parts.js";

/** @import {Controls} from "../mount.js" */

const SECOND_TAP_MS = 1000;

/** @param {EventTarget | null} target */
export const meldNumber = (target) => Number(around(target, ".meld")?.dataset.number) || null;

/**
 * Returns a function by which a drag ends the wait for a second tap.
 * @param {Controls} controls
 */
export function watchTaps({ root, turn, hand, source, attend }) {
  /** @type {{what: string, at: number, isUnderWay: boolean} | null} */
  let last = null;
  /**
   * @param {string} id
   * @param {(target: EventTarget | null) => Promise<boolean> | void} act Returns the action's
   *   promise if a second tap on the same thing is to be the same tap.
   */
  const onTap = (id, act) => {
    part(root, id).addEventListener("click", async ({ target, timeStamp: at }) => {
      if (!turn.isSeated) return;
      // Lay becomes Close once the whole hand is down.
      const what = `${id} ${meldNumber(target)} ${id === "lay" && turn.preview?.complete}`;
      if (what === last?.what && (last.isUnderWay || at - last.at < SECOND_TAP_MS)) return;
      source.refused?.(null);
      const tap = { what, at, isUnderWay: true };
      const action = act(target);
      last = action ? tap : null;
      const hasWorked = await action;
      tap.isUnderWay = false;
      // After a refusal one tries again, and each Undo takes back a step of its own.
      if (last === tap && (!hasWorked || (id === "undo" && turn.steps.length))) last = null;
    });
  };
  const buttons = {
    stock: actions.draw,
    pile: actions.take,
    lay: actions.lay,
    discard: actions.discard,
    undo: actions.undo,
    hint: actions.hint,
    "re-enter": actions.reEnter,
    retire: actions.retire,
  };
  for (const [id, action] of Object.entries(buttons)) {
    onTap(id, () => {
      attend();
      return action(turn);
    });
  }

  onTap("hand", (target) => {
    const item = hand.itemOf(around(target, ".held-card"));
    if (!item) return;
    item.selected = !item.selected;
    turn.rearranged();
  });

  onTap("sort", () => {
    const bySuit = turn.hand.sort() === "suit";
    source.announce?.(bySuit ? gettext("Sorted by suit") : gettext("Sorted by rank"));
    turn.rearranged();
  });

  onTap("melds", (target) => {
    const number = meldNumber(target);
    if (turn.canLay && !around(target, ".meld[data-lit]")) return actions.lay(turn);
    if (number && turn.selection.length) return actions.place(turn, number);
  });

  return () => {
    last = null;
  };
}
