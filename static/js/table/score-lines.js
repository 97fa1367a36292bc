// @ts-check
// The score as it is kept on paper: a column for each player or pair, and a line for each deal.

import { avatar } from "../avatar.js";
import { teamsOf } from "../board/model/seats.js";
import { element, fill, unseen } from "../dom.js";
import { shortName } from "../names.js";

/** @import {Scene, ScoreLine} from "../board/model/types.js" */

/** @type {(table: HTMLTableElement, scene: Scene) => void} */
export function drawScoreLines(table, scene) {
  const { players, you, sheet } = scene;
  const teams = teamsOf(scene);
  const heads = teams.map((team) =>
    element(
      "th",
      { scope: "col", class: you !== null && team.includes(you) && "mine" },
      ...team.map((seat) => avatar(players[seat].username, players[seat].bot)),
      ...team.map((seat) => element("bdi", {}, shortName(players[seat]))),
    ),
  );
  const corner = element("th", { scope: "col" }, unseen(gettext("Deal")));
  const rows = (sheet?.lines ?? []).map((line) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, `${line.deal}.`),
      ...teams.map((team) => cell(line, team)),
    ),
  );
  table.tHead?.replaceChildren(element("tr", {}, corner, ...heads));
  table.tBodies[0].replaceChildren(...rows);
}

/** @type {(line: ScoreLine, team: number[]) => HTMLElement} */
function cell({ closer, pays, totals, re_entered_at: returns }, team) {
  const [seat] = team;
  const hasClosed = closer !== null && team.includes(closer);
  if (pays[seat] === null) return element("td");
  const paid = element("small", {}, hasClosed ? gettext("closes") : `+${pays[seat]}`, " ");
  // A tie-break is not added to the totals.
  if (!totals) return element("td", {}, paid);
  const total = returns[seat];
  if (total === null) return element("td", {}, paid, element("b", {}, totals[seat]));
  const again = unseen(fill(gettext("re-entered at %(total)s"), { total }));
  const written = element("b", { "aria-hidden": "true" }, total);
  return element("td", {}, paid, element("s", {}, totals[seat]), " ", again, written);
}
