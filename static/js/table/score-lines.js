// @ts-check
// The score as it is kept on paper: a column for each player, and a line for each deal.

import { avatar } from "../avatar.js";
import { element, fill, unseen } from "../dom.js";
import { shortName } from "../names.js";

/** @import {Scene, ScoreLine} from "../board/model/types.js" */

/** @type {(table: HTMLTableElement, scene: Scene) => void} */
export function drawScoreLines(table, { players, you, sheet }) {
  const heads = players.map((player, seat) =>
    element(
      "th",
      { scope: "col", class: seat === you && "mine" },
      avatar(player.username, player.bot),
      element("bdi", {}, shortName(player)),
    ),
  );
  const corner = element("th", { scope: "col" }, unseen(gettext("Deal")));
  const rows = (sheet?.lines ?? []).map((line) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, `${line.deal}.`),
      ...players.map((_, seat) => cell(line, seat)),
    ),
  );
  table.tHead?.replaceChildren(element("tr", {}, corner, ...heads));
  table.tBodies[0].replaceChildren(...rows);
}

/** @type {(line: ScoreLine, seat: number) => HTMLElement} */
function cell({ closer, pays, totals, re_entered_at: returns }, seat) {
  if (pays[seat] === null) return element("td");
  const paid = element("small", {}, seat === closer ? gettext("closes") : `+${pays[seat]}`, " ");
  // A tie-break is not added to the totals.
  if (!totals) return element("td", {}, paid);
  const total = returns[seat];
  if (total === null) return element("td", {}, paid, element("b", {}, totals[seat]));
  const again = unseen(fill(gettext("re-entered at %(total)s"), { total }));
  const written = element("b", { "aria-hidden": "true" }, total);
  return element("td", {}, paid, element("s", {}, totals[seat]), " ", again, written);
}
