// Taps and drags on the table, as actions on the turn.

import { byId } from "../dom.js";
import * as actions from "./actions.js";
import { announce, clearRefusal } from "./alerts.js";
import { gapAt, watchDrags } from "./drag.js";
import { itemOf } from "./hand-view.js";
import { SHORTEST_MELD } from "./turn.js";

const SECOND_TAP_MS = 1000;

const meldNumber = (target) => Number(target.closest(".meld")?.dataset.number) || null;

/** `attend` brings the table up to date, and clears it of panels, before the player acts on it. */
export function watchControls(turn, board, attend) {
  let last = null;
  // `act` returns the action's promise if a second tap on the same thing is to be the same tap.
  const onTap = (id, act) => {
    byId(id).addEventListener("click", async ({ target, timeStamp: at }) => {
      if ((turn.state?.you ?? null) === null) return;
      // Lay becomes Close once the whole hand is down.
      const what = `${id} ${meldNumber(target)} ${id === "lay" && turn.preview?.complete}`;
      if (what === last?.what && (last.isUnderWay || at - last.at < SECOND_TAP_MS)) return;
      clearRefusal();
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
    const item = itemOf(target.closest(".held-card"));
    if (!item) return;
    item.selected = !item.selected;
    turn.rearranged();
  });

  onTap("sort", () => {
    const bySuit = turn.hand.sort() === "suit";
    announce(bySuit ? gettext("Sorted by suit") : gettext("Sorted by rank"));
    turn.rearranged();
  });

  onTap("melds", (target) => {
    const isLit = target.closest(".meld[data-lit]") !== null;
    if (turn.canLay && !isLit) return actions.lay(turn);
    if (meldNumber(target) && turn.selection.length) return actions.place(turn, meldNumber(target));
  });

  watchDrags({
    started(source) {
      if (source.matches(".held-card")) last = null;
      clearRefusal();
      if (turn.state.you !== null && turn.isMine) attend();
      board.dragged = itemOf(source)?.card ?? null;
      board.redraw();
    },
    ended(source, target, x) {
      board.dragged = null;
      const item = itemOf(source);
      if (target && item) dropFromHand(turn, item, target, x);
      else if (target && source.matches(".stack")) dropFromStack(turn, source, target);
      board.redraw();
    },
  });
}

function dropFromHand(turn, item, target, x) {
  const { hand } = turn;
  const number = meldNumber(target);
  if (target.closest("#hand")) {
    hand.move(item, itemOf(gapAt(target, x)));
  } else if (target.closest("#pile")) {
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
  turn.rearranged();
}

function dropFromStack(turn, source, target) {
  if (turn.state.you === null || !target.closest("#hand, #felt, #prompt, #my-seat")) return;
  if (source.id === "stock") return actions.draw(turn);
  const card = source.firstElementChild.getAttribute("face");
  const mayAttach = meldNumber(target) && !turn.hasDrawn;
  actions.take(turn);
  if (mayAttach) actions.place(turn, meldNumber(target), [card]);
}
